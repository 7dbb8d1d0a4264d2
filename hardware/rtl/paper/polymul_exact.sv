`default_nettype none

// The fully reduced butterflies after their multiplier, for a < q and m < q^2:
// a +- m / 2^14 mod q by Montgomery's method, or a +- m mod q by Barrett's or long division.
module polymul_exact #(
    parameter int DEPTH = 8,  // of the whole butterfly
    parameter bit MONTGOMERY = 1,  // otherwise Barrett, or long division
    parameter bit DIVISION = 0,  // chooses between those two
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire         clk,
    input  wire  [13:0] a,          // as it enters the butterfly
    input  wire  [27:0] m,          // as it leaves the multiplier
    output logic [13:0] sum,        // below q
    output logic [13:0] difference  // likewise
);
  localparam int Q = polymul_paper_pkg::Q;

  logic [14:0] reduced, reduced_held;  // below 2q
  generate
    if (MONTGOMERY) begin : g_montgomery
      polymul_redc #(DEPTH, 14, XC7_ADDERS) u_redc (clk, m, reduced);
    end else if (DIVISION) begin : g_division
      polymul_division #(DEPTH) u_division (clk, m, reduced);
    end else begin : g_barrett
      polymul_barrett #(DEPTH, XC7_ADDERS) u_barrett (clk, m, reduced);
    end
  endgenerate
  polymul_delay #(15, polymul_paper_pkg::cut(DEPTH, 3)) u_cut3 (clk, reduced, reduced_held);

  logic [13:0] trimmed, u, v;
  polymul_trim #(Q) u_trim (reduced_held, trimmed);
  polymul_delay #(14, polymul_paper_pkg::cut(DEPTH, 4)) u_cut4 (clk, trimmed, v);
  polymul_delay #(14, DEPTH - 1) u_a (clk, a, u);

  logic [13:0] plus;
  polymul_trim #(Q) u_plus (15'(u) + 15'(v), plus);
  wire [14:0] minus = 15'(u) - 15'(v);

  always_ff @(posedge clk) begin
    sum <= plus;
    difference <= minus[13:0] + (minus[14] ? 14'(Q) : '0);
  end
endmodule

`default_nettype wire
