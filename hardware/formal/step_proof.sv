`default_nettype none

// Both K-RED steps of `compact` and `stream`, for every value that the engine can give them.
//
// Proved: x = high * 2^p + low, y = k * low - high, and the bound on y. As q = k * 2^p + 1, the
// first two say that y = k * x - q * high; solvers are too slow on that form.
module step_proof #(
    parameter int Q = 12289,
    parameter int N = 1024,
    parameter int TERMS = 4,  // 1 in `compact`
    parameter bit XC7_ADDERS = 0
) (
    input wire clk,
    input wire [39:0] first,
    input wire [39:0] second
);
  localparam int P = polymul_pkg::kred_shift(Q), K = polymul_pkg::kred_factor(Q);
  localparam longint PRODUCT = polymul_bounds_pkg::product(Q, N, TERMS);

  logic [1:0] filled = '0;
  always_ff @(posedge clk) filled <= {filled, 1'b1};

  for (genvar i = 0; i < 2; i++) begin : g_step
    localparam longint X_BOUND = i == 0 ? PRODUCT : polymul_bounds_pkg::stepped(Q, PRODUCT);
    localparam longint Y_BOUND = polymul_bounds_pkg::stepped(Q, X_BOUND);
    localparam int X_BITS = polymul_bounds_pkg::signed_bits(X_BOUND);
    localparam int Y_BITS = polymul_bounds_pkg::signed_bits(Y_BOUND);

    wire [39:0] x_in = i == 0 ? first : second;
    logic signed [39:0] x;
    logic signed [Y_BITS-1:0] y;
    polymul_kred_step #(Q, X_BOUND, XC7_ADDERS) dut (clk, x_in[X_BITS-1:0], y);
    polymul_delay #(40, 2) u_x (clk, x_in, x);

    wire signed [P-1:0] low = x[P-1:0];
    wire signed [39:0] high = (x - low) >>> P;

    always_comb
      if (filled[1] && -X_BOUND <= x && x <= X_BOUND) begin
        assert (Q == (K << P) + 1 && x == (high <<< P) + low);
        assert (y == low * K - high);
        assert (-Y_BOUND <= y && y <= Y_BOUND);
        cover (y >= Y_BOUND - K - 1);  // the bound is nearly met
      end
  end
endmodule

`default_nettype wire
