`default_nettype none

// A whole KEM behind AXI4-Stream ports: key generation, encapsulation and decapsulation.
//
// Two straight-line programs run at once. The front's turns bytes into polynomials and queues them;
// the back's takes them in that order and writes bytes. The matrix is never stored. The back waits
// only for the queue, and the front only for the queue and at a SYNC. No secret affects either.
module kem_stream #(
    parameter int Q = 3329,  // 3329 for ML-KEM; 7681 for Aigis-enc and AKCN-MLWE
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire rst,
    input wire zeroise,

    input  wire         s_axis_tvalid,
    output logic        s_axis_tready,
    input  wire  [31:0] s_axis_tdata,
    input  wire         s_axis_tlast,

    output logic        m_axis_tvalid,
    input  wire         m_axis_tready,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tlast,
    output logic        m_axis_tuser
);
  localparam int VALUE = $clog2(Q) + 1;
  localparam int FRONT_BITS = kem_programs_pkg::front_address_bits(Q);
  localparam int BACK_BITS = kem_programs_pkg::back_address_bits(Q);

  generate
    if (Q != 3329 && Q != 7681) begin : g_refuse
      $error("unsupported Q: it must be 3329 or 7681");
    end
  endgenerate

  logic stopped, keep, wipe, wipe_key;
  logic [1:0] operation;
  logic [3:0] set;
  logic [8:0] wipe_address;
  logic [2:0] front_fault;
  logic wants_word, ends_span, ends_request, taken, out_valid, out_ready, out_last;
  logic [31:0] received, out_data;
  kem_control #(Q) u_control (.*);

  logic [FRONT_BITS-1:0] front_entry;
  logic [BACK_BITS-1:0] back_entry;
  assign front_entry = FRONT_BITS'(kem_programs_pkg::front_entry(Q, set, operation));
  assign back_entry = BACK_BITS'(kem_programs_pkg::back_entry(Q, set, operation));

  logic room, unpacking, whole, queued_fault, available, claim, rejected;
  logic [3:0] accepted, faulty, stores;
  logic [5:0] queue_word;
  logic [4*VALUE-1:0] values, queued;

  logic front_enable, packer_write;
  logic [1:0] front_write;
  logic [9:0] front_address, packer_address;
  logic [63:0] front_in, front_out, packer_in, packer_out;

  kem_front #(Q) u_front (
      .rst(stopped),
      .entry(front_entry),
      .fault(front_fault),
      .ram_enable(front_enable),
      .ram_address(front_address),
      .ram_write(front_write),
      .lane(front_in),
      .ram_data(front_out),
      .*
  );

  kem_queue #(VALUE) u_queue (
      .rst(stopped),
      .filling(unpacking),
      .fault(queued_fault),
      .read_word(queue_word),
      .read_data(queued),
      .*
  );

  kem_back #(Q, XC7_ADDERS) u_back (
      .rst(stopped),
      .entry(back_entry),
      .ram_address(packer_address),
      .ram_write(packer_write),
      .lane(packer_in),
      .ram_data(packer_out),
      .*
  );

  // Each port wipes half: the front's the working lanes, and the packer's the private key.
  kem_byte_ram u_bytes (
      .front_address(front_address | {1'b0, wipe_address}),
      .front_write(front_write | {2{wipe}}),
      .packer_address(packer_address | {wipe_key, wipe_address}),
      .packer_write(packer_write || wipe_key),
      .*
  );
endmodule

`default_nettype wire
