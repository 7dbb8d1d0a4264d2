`default_nettype none

// The one hardware multiplier, with up to three registers where a DSP block has its own.
module polymul_multiplier #(
    parameter int WIDTH = 18,  // of each signed operand
    parameter int PRODUCT_BITS = 36,  // the product must fit
    parameter int CYCLES = 3  // 1 registers the product, 2 the operands too, 3 the product twice
) (
    input  wire                            clk,
    input  wire  signed [       WIDTH-1:0] a,
    input  wire  signed [       WIDTH-1:0] b,
    output logic signed [PRODUCT_BITS-1:0] product
);
  localparam int BEFORE = CYCLES >= 2 ? 1 : 0;

  logic signed [WIDTH-1:0] a_held, b_held;
  logic signed [PRODUCT_BITS-1:0] raw;

  polymul_delay #(2 * WIDTH, BEFORE) u_operands (clk, {a, b}, {a_held, b_held});
  always_ff @(posedge clk) raw <= a_held * b_held;
  polymul_delay #(PRODUCT_BITS, CYCLES - BEFORE - 1) u_product (clk, raw, product);
endmodule

`default_nettype wire
