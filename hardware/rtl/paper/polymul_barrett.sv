`default_nettype none

// Barrett's reduction without its last subtraction: v = m mod q with v < 2q, for m < q^2.
// It uses cuts 1 and 2, and its output is not registered.
module polymul_barrett #(
    parameter int DEPTH = 8,  // of the whole butterfly
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire         clk,
    input  wire  [27:0] m,
    output logic [14:0] v
);
  localparam int Q = polymul_paper_pkg::Q;

  // quotient = (m >> 12) * floor(2^28 / q) >> 16. Each of the two truncations costs less than 1/3,
  // so it is at most 1 short. floor(2^28 / q) = 21843 = 85 * 257 - 2, and 85 = 5 * 17.
  wire [15:0] top = m[27:12];
  wire [18:0] times_5 = (19'(top) << 2) + 19'(top);
  logic [22:0] times_85;
  logic [15:0] top_held;
  polymul_delay #(39, polymul_paper_pkg::cut(DEPTH, 1)) u_cut1 (
      clk, {(23'(times_5) << 4) + 23'(times_5), top}, {times_85, top_held}
  );

  logic [29:0] estimate;
  polymul_add3 #(30, 0, 1, XC7_ADDERS) u_estimate (
      30'(times_85) << 8, 30'(times_85), 30'(top_held) << 1, estimate
  );
  logic [13:0] quotient;
  polymul_delay #(14, polymul_paper_pkg::cut(DEPTH, 2)) u_cut2 (clk, 14'(estimate >> 16), quotient);

  logic [14:0] multiple, m_low;
  polymul_times #(15, Q, XC7_ADDERS) u_multiple (15'(quotient), multiple);
  polymul_delay #(15, polymul_paper_pkg::cuts(DEPTH, 1, 2)) u_m (clk, m[14:0], m_low);
  assign v = m_low - multiple;
endmodule

`default_nettype wire
