`default_nettype none

// y = k^2 * x mod q, with |y| <= polymul_bounds_pkg::reduced(Q, BOUND). Four cycles.
module polymul_reducer #(
    parameter int Q = 12289,  // k * 2^p + 1
    parameter longint BOUND = 1 << 30,  // on |x|
    localparam int X_BITS = polymul_bounds_pkg::signed_bits(BOUND),
    localparam int Y_BITS = polymul_bounds_pkg::signed_bits(polymul_bounds_pkg::reduced(Q, BOUND))
) (
    input  wire                      clk,
    input  wire  signed [X_BITS-1:0] x,
    output logic signed [Y_BITS-1:0] y
);
  localparam longint HALFWAY = polymul_bounds_pkg::stepped(Q, BOUND);
  localparam int HALFWAY_BITS = polymul_bounds_pkg::signed_bits(HALFWAY);

  logic signed [HALFWAY_BITS-1:0] halfway;
  polymul_kred_step #(Q, BOUND) u_first (clk, x, halfway);
  polymul_kred_step #(Q, HALFWAY) u_second (clk, halfway, y);
endmodule

`default_nettype wire
