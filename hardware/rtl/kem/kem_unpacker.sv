`default_nettype none

// Cuts four fields a step from a string of lanes, and says which of them to queue. Four fields are
// a whole number of nibbles, so a step starts at one of 16 places in a lane.
module kem_unpacker #(
    parameter int Q = 3329
) (
    input wire clk,
    input wire rst,  // between polynomials
    input wire [3:0] coding,  // steady from a cycle before the first step
    input wire sampling,  // a field of q or more is dropped; otherwise it is a fault

    input  wire         step,
    output logic        fetch,  // this step needs another lane
    input  wire  [63:0] lane,   // two cycles after `fetch`

    output logic [                  3:0] accepted,
    output logic [                  3:0] faulty,    // if it is queued, the command must fail
    output logic [4*($clog2(Q)+1)-1:0] values
);
  localparam int VALUE = $clog2(Q) + 1;
  localparam int CODINGS = kem_programs_pkg::codings(Q);
  localparam int WINDOW = Q == 3329 ? 48 : 64;  // four of the widest fields

  logic [4:0] nibbles;  // in a step
  logic [3:0] spare;  // nibbles of the newest lane that no step has taken
  wire [4:0] rest = {1'b0, spare} - nibbles;
  assign fetch = step && rest[4];

  logic [1:0] fetched;
  logic [5:0] stepped;
  logic [3:0] late_spare;
  logic [1:0] fine_shift;
  logic [63:0] newest;
  logic [WINDOW-5:0] older;
  logic [WINDOW+11:0] coarse;
  logic [WINDOW-1:0] window;  // the step's fields are its highest bits
  polymul_delay #(4, 2) u_spare (clk, spare, late_spare);
  wire [WINDOW+59:0] lanes = {newest, older};

  wire [4:0] widths[16];
  wire [4*VALUE-1:0] meanings[16];
  genvar c, i;
  generate
    for (c = 0; c < 16; c++) begin : g_coding
      localparam int KIND = kem_programs_pkg::coding_kind(Q, c % CODINGS);
      localparam int BITS = kem_programs_pkg::coding_bits(Q, c % CODINGS);
      assign widths[c] = 5'(BITS);
      wire [4*VALUE-1:0] meaning;
      assign meanings[c] = meaning;
      for (i = 0; i < 4; i++) begin : g_field
        kem_field #(Q, KIND, BITS) u_field (
            window[WINDOW-(4-i)*BITS+:BITS], meaning[i*VALUE+:VALUE]
        );
      end
    end
  endgenerate

  // Aigis-enc reads its first 310 candidates in order. The core does not follow its rule for more.
  localparam logic [6:0] LAST_STEP = 7'(310 / 4);
  logic [6:0] steps;
  logic [3:0] too_late;
  always_ff @(posedge clk)
    if (rst || Q != 7681 || coding != 0) {steps, too_late} <= '0;
    else if (stepped[5]) begin
      steps <= steps + 1'b1;
      too_late <= too_late[3] ? 4'b1111 : steps == LAST_STEP - 1 ? 4'b1100 : 4'b0000;
    end

  logic [4*VALUE-1:0] decoded;
  logic [3:0] too_large;
  always_comb
    for (int j = 0; j < 4; j++)
      too_large[j] = !decoded[j*VALUE+VALUE-1] && decoded[j*VALUE+:VALUE-1] >= (VALUE - 1)'(Q);

  always_ff @(posedge clk) begin
    nibbles <= widths[coding];
    if (step) spare <= rest[3:0];
    fetched <= {fetched[0], fetch};
    stepped <= {stepped[4:0], step};

    if (fetched[1]) {newest, older} <= {lane, newest[63-:WINDOW-4]};
    case (late_spare[3:2])
      2'd0: coarse <= lanes[48+:WINDOW+12];
      2'd1: coarse <= lanes[32+:WINDOW+12];
      2'd2: coarse <= lanes[16+:WINDOW+12];
      2'd3: coarse <= lanes[0+:WINDOW+12];
    endcase
    fine_shift <= late_spare[1:0];
    case (fine_shift)
      2'd0: window <= coarse[12+:WINDOW];
      2'd1: window <= coarse[8+:WINDOW];
      2'd2: window <= coarse[4+:WINDOW];
      2'd3: window <= coarse[0+:WINDOW];
    endcase
    decoded <= meanings[coding];

    values <= decoded;
    accepted <= {4{stepped[5]}} & ~(sampling ? too_large : '0);
    faulty <= sampling ? too_late : too_large;

    if (rst) {spare, fetched, stepped, accepted, newest, older} <= '0;
  end
endmodule

`default_nettype wire
