`default_nettype none

// One K-RED step with a signed low digit: y = k * x mod q, about p bits shorter. Two cycles.
//
// Write x = high * 2^p + low with -2^(p-1) <= low < 2^(p-1). As k * 2^p = q - 1,
// y = k * low - high = k * x - q * high.
module polymul_kred_step #(
    parameter int Q = 12289,  // k * 2^p + 1
    parameter longint BOUND = 1 << 30,  // on |x|
    localparam int X_BITS = polymul_bounds_pkg::signed_bits(BOUND),
    localparam int Y_BITS = polymul_bounds_pkg::signed_bits(polymul_bounds_pkg::stepped(Q, BOUND))
) (
    input  wire                      clk,
    input  wire  signed [X_BITS-1:0] x,
    output logic signed [Y_BITS-1:0] y
);
  localparam int P = polymul_pkg::kred_shift(Q);
  localparam int SCALED_BITS = $clog2(Q);  // |k * low| < q / 2

  wire signed [P-1:0] low = x[P-1:0];
  logic signed [SCALED_BITS-1:0] k_low;
  polymul_times #(SCALED_BITS, polymul_pkg::kred_factor(Q)) u_k (SCALED_BITS'(low), k_low);

  // `high` is x / 2^p rounded, so bit p-1 rides along below it and acts as a borrow.
  logic signed [SCALED_BITS:0] twice_k_low;
  logic signed [X_BITS-P:0] twice_high;
  wire signed [Y_BITS:0] twice_y = (Y_BITS + 1)'(twice_k_low) - (Y_BITS + 1)'(twice_high);

  always_ff @(posedge clk) begin
    twice_k_low <= {k_low, 1'b0};
    twice_high <= x[X_BITS-1:P-1];
    y <= Y_BITS'(twice_y >>> 1);
  end
endmodule

`default_nettype wire
