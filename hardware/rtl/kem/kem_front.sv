`default_nettype none

// Runs the front's program: all transfers and hashing, and the making of polynomials for the queue.
//
// One bus, `lane`, joins the byte RAM, the sponge, the request and the unpacker. It is the XOR of
// its sources, each of which is 0 unless it is in use. It runs two cycles behind the control.
module kem_front #(
    parameter int Q = 3329
) (
    input wire clk,
    input wire rst,  // between commands
    input wire [kem_programs_pkg::front_address_bits(Q)-1:0] entry,  // where the program starts
    input wire keep,
    input wire [3:0] stores,  // that the back has finished
    input wire rejected,  // the secret outcome of its comparisons
    output logic [2:0] fault,  // given in place of the response

    output logic        wants_word,
    output logic        ends_span,     // the next word of the request
    output logic        ends_request,
    input  wire         taken,
    input  wire  [31:0] received,      // in the cycle after `taken`, and otherwise 0

    output logic        out_valid,
    input  wire         out_ready,
    output logic [31:0] out_data,
    output logic        out_last,

    output logic        ram_enable,
    output logic [ 9:0] ram_address,
    output logic [ 1:0] ram_write,
    output logic [63:0] lane,
    input  wire  [63:0] ram_data,

    input  wire                        room,
    output logic                       unpacking,
    output logic [                3:0] accepted,
    output logic [                3:0] faulty,
    output logic [4*($clog2(Q)+1)-1:0] values,
    input  wire                        whole,
    input  wire                        queued_fault
);
  localparam int PC_BITS = kem_programs_pkg::front_address_bits(Q);

  logic [PC_BITS-1:0] pc;
  kem_pkg::front_t next;
  kem_rom #(36, PC_BITS, 1024,
            Q == 3329 ? kem_programs_pkg::FRONT_3329 : kem_programs_pkg::FRONT_7681)
      u_program (clk, pc, next);

  // The instruction in hand. Its address is in ram_address.
  logic [kem_pkg::SYNC:0] is;
  logic [8:0] left;  // lanes of the span
  logic [1:0] hash, second_index;
  logic [3:0] first_index, option;
  logic indexed;

  // An instruction goes through those of these phases that it needs, in order. Filling gives the
  // sponge the rest of a block, and draining lets the bus catch up.
  logic in_span, filling, syncing;
  logic [1:0] draining;

  logic busy, at_last, fetch, cutting, upper_half, first_fill, bad_key, unlucky;
  logic [1:0] sending;
  wire transfers = is[kem_pkg::RECEIVE] || is[kem_pkg::SEND];
  wire samples = is[kem_pkg::NOISE] || is[kem_pkg::ENTRY];
  wire fills = is[kem_pkg::HASH] || is[kem_pkg::SELECT] || samples;
  wire refuses = bad_key || unlucky;

  assign ram_enable = !sending[1] || out_ready && upper_half;
  wire hashes_lane = in_span && !transfers && !busy;
  wire sends_lane = in_span && is[kem_pkg::SEND] && ram_enable && !refuses;
  wire span_step = hashes_lane || sends_lane || taken && upper_half;
  wire fill_step = filling && !busy;
  wire reads = hashes_lane && !is[kem_pkg::SQUEEZE] || sends_lane || fetch && is[kem_pkg::DECODE];

  wire span_done = span_step && left == 1;
  wire fill_done = fill_step && at_last;
  wire synced = syncing && stores >= option;
  wire loads = draining[1] && ram_enable;
  wire skips = keep && next.operation <= 4'(kem_pkg::SEND) && next.option[kem_pkg::PRIVATE];

  always_ff @(posedge clk) begin
    if (span_step) left <= left - 1'b1;
    if (reads || ram_write[1]) ram_address <= ram_address + 1'b1;
    if (taken || out_valid && out_ready) upper_half <= !upper_half;

    if (span_done) {in_span, filling} <= {1'b0, fills};
    if (fill_done) {filling, unpacking} <= {1'b0, samples};
    if (whole) unpacking <= 1'b0;
    if (synced) syncing <= 1'b0;
    if (ram_enable)
      draining <= {draining[0], span_done && !fills || fill_done && !samples || whole || synced};
    first_fill <= in_span || first_fill && busy;
    cutting <= unpacking && room && !whole;

    if (loads) begin
      pc <= pc + 1'b1;
      is <= (kem_pkg::SYNC + 1)'(1) << next.operation;
      {ram_address, left, hash, option} <= {next.address, next.count, next.hash, next.option};
      {indexed, first_index, second_index} <= {next.indexed, next.first_index, next.second_index};
      in_span <= next.operation < 4'(kem_pkg::DECODE) && !skips;
      unpacking <= next.operation == 4'(kem_pkg::DECODE);
      syncing <= next.operation == 4'(kem_pkg::SYNC);
      draining[0] <= skips;
    end

    if (rst) begin
      pc <= entry;
      {is, ram_address, left, hash, option, indexed, first_index, second_index} <= '0;
      {in_span, filling, unpacking, syncing, cutting, upper_half} <= '0;
      draining <= 2'b01;
    end
  end

  // The padding of FIPS 202, behind the index bytes.
  wire [7:0] suffix = hash == kem_pkg::SHA3_256 || hash == kem_pkg::SHA3_512 ? 8'h06 : 8'h1f;
  wire [23:0] tail = !indexed ? 24'(suffix) :
      hash == kem_pkg::SHAKE128 ? {8'h1f, 8'(second_index), 8'(first_index)} :
      {8'h00, suffix, 8'(first_index)};

  logic read, squeezed, pad_first, pad_last;
  logic [1:0] compared;
  logic [63:0] from_ram, from_sponge, padding;
  wire passes = read && !(is[kem_pkg::SELECT] && rejected != option[kem_pkg::IF_REJECTED]);
  assign lane = from_sponge ^ from_ram ^ padding ^ {2{received}};

  always_ff @(posedge clk) begin
    if (ram_enable) begin
      read <= reads;
      from_ram <= ram_data & {64{passes}};
      sending <= {sending[0], sends_lane};
    end
    squeezed <= hashes_lane && is[kem_pkg::SQUEEZE];
    ram_write <= {2{squeezed}} | {taken && upper_half, taken && !upper_half};
    {pad_first, pad_last} <= is[kem_pkg::SELECT] ? '0 : {fill_step && first_fill, fill_done};
    padding <= {pad_last, 39'd0, pad_first ? tail : 24'd0};

    compared <= {compared[0], hashes_lane && is[kem_pkg::EQUAL]};
    if (compared[1] && lane != 0 || queued_fault && !is[kem_pkg::ENTRY]) bad_key <= 1'b1;
    if (queued_fault && is[kem_pkg::ENTRY]) unlucky <= 1'b1;
    if (rst) {sending, bad_key, unlucky} <= '0;
  end

  wire digest_ends = samples || is[kem_pkg::EQUAL] || is[kem_pkg::SQUEEZE] && option[kem_pkg::LAST];
  kem_sponge u_sponge (
      .clk,
      .clear(rst || draining[0] && digest_ends),
      .hash,
      .permutes(!is[kem_pkg::SELECT]),
      .step(hashes_lane || fill_step || fetch && samples),
      .busy,
      .at_last,
      .in(lane),
      .out(from_sponge)
  );

  kem_unpacker #(Q) u_unpacker (
      .clk,
      .rst(!cutting),
      .coding(option),
      .sampling(is[kem_pkg::ENTRY]),
      .step(cutting && !busy),
      .fetch,
      .lane,
      .accepted,
      .faulty,
      .values
  );

  assign wants_word = in_span && is[kem_pkg::RECEIVE];
  assign ends_span = left == 1 && upper_half;
  assign ends_request = ends_span && option[kem_pkg::LAST];
  assign out_valid = sending[1];
  assign out_data = upper_half ? from_ram[63:32] : from_ram[31:0];
  assign out_last = draining[1] && upper_half && option[kem_pkg::LAST];
  assign fault = !is[kem_pkg::SEND] || !refuses ? '0 :
      bad_key ? kem_stream_pkg::BAD_KEY : kem_stream_pkg::UNLUCKY_MATRIX;
endmodule

`default_nettype wire
