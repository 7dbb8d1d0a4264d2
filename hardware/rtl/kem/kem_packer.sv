`default_nettype none

// Packs four coefficients a cycle into lanes, and writes those to the byte RAM or compares them
// with it. A polynomial comes in 64 cycles in a row, and always ends at the end of a lane.
module kem_packer #(
    parameter int Q = 3329
) (
    input wire clk,
    input wire rst,

    input wire       start,  // takes these three, once the last polynomial has gone through
    input wire [9:0] start_address,
    input wire [3:0] start_coding,
    input wire       start_compare,

    input wire valid,
    // verilator lint_off UNUSEDSIGNAL
    input wire [4*kem_pkg::WIDTH-1:0] coefficients,  // between -q and q, so the top bits are spare
    // verilator lint_on UNUSEDSIGNAL

    output logic [ 9:0] address,
    output logic        write,
    output logic [63:0] lane,
    input  wire  [63:0] ram_data,

    output logic [3:0] stores,   // polynomials finished
    output logic       rejected  // a compared lane has differed
);
  localparam int FIELD = $clog2(Q), JOINED = 4 * FIELD;
  localparam int CODINGS = kem_programs_pkg::codings(Q);

  logic [3:0] coding;
  logic compare;
  logic [JOINED-1:0] fields;

  // Bits above the four fields may hold anything, as later fields replace them.
  wire [3:0] widths[16];
  wire [JOINED-1:0] joinings[16];
  genvar i;
  generate
    for (i = 0; i < 4; i++) begin : g_field
      kem_compressor #(Q) u_compressor (
          clk, coding == 0, coefficients[i*kem_pkg::WIDTH+:FIELD+1], fields[i*FIELD+:FIELD]
      );
    end
    for (i = 0; i < 16; i++) begin : g_coding
      localparam bit ROUNDS = kem_programs_pkg::coding_kind(Q, i % CODINGS) == kem_pkg::ROUNDED;
      localparam int BITS = ROUNDS ? kem_programs_pkg::coding_bits(Q, i % CODINGS) : FIELD;
      assign widths[i] = 4'(BITS);
      localparam logic [JOINED-1:0] ABOVE = JOINED'(~64'd0 << 4 * BITS);
      assign joinings[i] = fields & ABOVE | JOINED'({
        fields[3*FIELD+:BITS], fields[2*FIELD+:BITS], fields[FIELD+:BITS], fields[0+:BITS]
      });
    end
  endgenerate

  logic [9:0] valids;  // bit n follows `valid` by n + 1 cycles
  logic [3:0] nibbles, offset;  // in `joined`, and in the lane before it
  logic [3:0] shifted_offset;
  logic [15:0] before_offset;
  logic [3:0] completes;  // bit 0 goes with `shifted`: these fields reach the end of a lane
  logic [JOINED-1:0] joined;
  logic [63:0] shifted, rotated, held, stored;
  logic differs;
  wire [4:0] after = {1'b0, offset} + {1'b0, nibbles};

  always_ff @(posedge clk) begin
    valids <= {valids[8:0], valid};
    nibbles <= widths[coding];
    joined <= joinings[coding];

    if (valids[3]) offset <= after[3:0];
    completes <= {completes[2:0], valids[3] && after[4]};
    shifted <= 64'(joined) << {offset[1:0], 2'd0};
    shifted_offset <= offset;

    case (shifted_offset[3:2])
      2'd0: rotated <= shifted;
      2'd1: rotated <= {shifted[47:0], shifted[63:48]};
      2'd2: rotated <= {shifted[31:0], shifted[63:32]};
      2'd3: rotated <= {shifted[15:0], shifted[63:16]};
    endcase
    before_offset <= ~(16'hffff << shifted_offset);

    // What wraps around a completed lane is the beginning of the next.
    for (int n = 0; n < 16; n++) begin
      lane[4*n+:4] <= before_offset[n] ? held[4*n+:4] : rotated[4*n+:4];
      if (completes[1] || !before_offset[n]) held[4*n+:4] <= rotated[4*n+:4];
    end
    write <= completes[1] && !compare;

    // A comparison reads two cycles before a write would be made, so the lanes meet.
    if (compare ? completes[0] : write) address <= address + 1'b1;
    stored <= ram_data;
    differs <= lane != stored;
    rejected <= rejected | differs & completes[3] & compare;
    if (valids[9] && !valids[8]) stores <= stores + 1'b1;

    if (start) {address, coding, compare} <= {start_address, start_coding, start_compare};
    if (rst) {valids, offset, completes, write, address, coding, compare, rejected, stores} <= '0;
  end
endmodule

`default_nettype wire
