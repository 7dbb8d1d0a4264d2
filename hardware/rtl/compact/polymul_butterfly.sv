`default_nettype none

// The signed butterfly: with v = k^2 * b * w mod q, gives u + v and u - v, unreduced.
// It takes 8 cycles, or 9 with the accumulator.
module polymul_butterfly #(
    parameter int Q = 12289,  // k * 2^p + 1
    parameter int WIDTH = 18,  // of a word; the results must fit
    parameter longint BOUND = 1 << 30,  // on |b * w|
    parameter bit ACCUMULATOR = 0,  // whether `accumulate` works
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire signed [WIDTH-1:0] u,
    input wire signed [WIDTH-1:0] b,
    input wire signed [WIDTH-1:0] w,
    input wire exchange,  // the sum goes to out1 and the difference to out0
    // verilator lint_off UNUSEDSIGNAL
    input wire accumulate,  // v also includes the previous cycle's v; unused without ACCUMULATOR
    // verilator lint_on UNUSEDSIGNAL
    output logic signed [WIDTH-1:0] out0,
    output logic signed [WIDTH-1:0] out1
);
  localparam int PRODUCT_BITS = polymul_bounds_pkg::signed_bits(BOUND);
  localparam int REDUCED_BITS = polymul_bounds_pkg::reduced_bits(Q, BOUND);
  localparam int TO_REDUCED = 3 + 4;
  localparam int TO_V = TO_REDUCED + (ACCUMULATOR ? 1 : 0);

  logic signed [PRODUCT_BITS-1:0] product;
  logic signed [REDUCED_BITS-1:0] reduced;
  polymul_multiplier #(WIDTH, PRODUCT_BITS, 3) u_multiplier (clk, b, w, product);
  polymul_reducer #(Q, BOUND, XC7_ADDERS) u_reducer (clk, product, reduced);

  logic signed [WIDTH-1:0] v;
  generate
    if (ACCUMULATOR) begin : g_accumulator
      logic keep;
      polymul_delay #(1, TO_REDUCED) u_keep (clk, accumulate, keep);
      always_ff @(posedge clk) v <= WIDTH'(reduced) + (keep ? v : '0);
    end else begin : g_direct
      assign v = WIDTH'(reduced);
    end
  endgenerate

  logic [WIDTH-1:0] late_u;
  logic negate;
  polymul_delay #(WIDTH + 1, TO_V) u_late (clk, {u, exchange}, {late_u, negate});

  // Exchanging the outputs negates v, which is cheaper than two multiplexers. The extra low bit
  // carries in the 1 of -v = ~v + 1.
  wire [WIDTH:0] minuend = {late_u, 1'b0};
  wire [WIDTH:0] plus_v = {v, 1'b0} ^ {(WIDTH + 1) {negate}};
  always_ff @(posedge clk) begin
    out0 <= WIDTH'((minuend - ~plus_v) >> 1);
    out1 <= WIDTH'((minuend - plus_v) >> 1);
  end
endmodule

`default_nettype wire
