`default_nettype none

// y = k^2 * x mod q, with |y| <= polymul_bounds_pkg::reduced(Q, BOUND). Four cycles.
module polymul_reducer #(
    parameter int Q = 12289,  // k * 2^p + 1
    parameter longint BOUND = 1 << 30,  // on |x|
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire signed [polymul_bounds_pkg::signed_bits(BOUND)-1:0] x,
    output logic signed [polymul_bounds_pkg::reduced_bits(Q, BOUND)-1:0] y
);
  localparam longint HALFWAY = polymul_bounds_pkg::stepped(Q, BOUND);

  logic signed [polymul_bounds_pkg::stepped_bits(Q, BOUND)-1:0] halfway;
  polymul_kred_step #(Q, BOUND, XC7_ADDERS) u_first (clk, x, halfway);
  polymul_kred_step #(Q, HALFWAY, XC7_ADDERS) u_second (clk, halfway, y);
endmodule

`default_nettype wire
