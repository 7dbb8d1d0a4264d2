`default_nettype none

// One K-RED step with a signed low digit: y = k * x mod q, about p bits shorter. Two cycles.
//
// Write x = high * 2^p + low with -2^(p-1) <= low < 2^(p-1). As k * 2^p = q - 1,
// y = k * low - high = k * x - q * high.
module polymul_kred_step #(
    parameter int Q = 12289,  // k * 2^p + 1
    parameter longint BOUND = 1 << 30,  // on |x|
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire signed [polymul_bounds_pkg::signed_bits(BOUND)-1:0] x,
    output logic signed [polymul_bounds_pkg::stepped_bits(Q, BOUND)-1:0] y
);
  localparam int X_BITS = polymul_bounds_pkg::signed_bits(BOUND);
  localparam int Y_BITS = polymul_bounds_pkg::stepped_bits(Q, BOUND);
  localparam int P = polymul_pkg::kred_shift(Q);
  localparam int K = polymul_pkg::kred_factor(Q);

  // `high` is x / 2^p rounded, so bit p-1 rides along below it and acts as a borrow.
  wire signed [P-1:0] low = x[P-1:0];
  wire signed [X_BITS-P:0] twice_high = x[X_BITS-1:P-1];
  logic signed [Y_BITS:0] twice_y;

  generate
    if (XC7_ADDERS && (K & (K + 1)) == 0) begin : g_one_adder
      // k + 1 is a power of two, so y = (k + 1) * low - low - high.
      wire [Y_BITS:0] twice_low = (Y_BITS + 1)'(low) << 1;
      polymul_add3 #(Y_BITS + 1, 1, 1, 1) u_add (
          twice_low << $clog2(K + 1), twice_low, (Y_BITS + 1)'(twice_high), twice_y
      );
      polymul_delay #(Y_BITS, 2) u_y (clk, Y_BITS'(twice_y >>> 1), y);
    end else begin : g_two_stages
      localparam int SCALED_BITS = $clog2(Q);  // |k * low| < q / 2
      logic signed [SCALED_BITS-1:0] k_low;
      polymul_times #(SCALED_BITS, K, XC7_ADDERS) u_k (SCALED_BITS'(low), k_low);

      logic signed [SCALED_BITS:0] twice_k_low;
      logic signed [X_BITS-P:0] twice_high_held;
      assign twice_y = (Y_BITS + 1)'(twice_k_low) - (Y_BITS + 1)'(twice_high_held);

      always_ff @(posedge clk) begin
        twice_k_low <= {k_low, 1'b0};
        twice_high_held <= twice_high;
        y <= Y_BITS'(twice_y >>> 1);
      end
    end
  endgenerate
endmodule

`default_nettype wire
