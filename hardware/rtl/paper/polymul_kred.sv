`default_nettype none

// The paper's butterfly after its multiplier: 3a +- 9m mod q in 16 bits, from five three-input
// adders. Chen, Ma and Jing's Algorithm 3, with its line 14 corrected to subtract.
module polymul_kred #(
    parameter int DEPTH = 8,  // of the whole butterfly
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire         clk,
    input  wire  [15:0] a,          // as it enters the butterfly
    input  wire  [31:0] m,          // as it leaves the multiplier
    output logic [15:0] sum,        // in [5885, 55541]
    output logic [15:0] difference  // likewise
);
  localparam logic [15:0] TWO_Q = 16'(2 * polymul_paper_pkg::Q);
  localparam int A_CYCLES = DEPTH - polymul_paper_pkg::cut(DEPTH, 5);

  // u and v may be negative. Arithmetic modulo 2^16 is enough, as both results fit.

  // K-RED: u = 3 a0 - a1, for the 12-bit digits of a.
  logic [15:0] a_held, u_early, u;
  wire [15:0] a0 = 16'(a_held[11:0]), a1 = 16'(a_held[15:12]);
  polymul_delay #(16, 1) u_a (clk, a, a_held);
  polymul_add3 #(16, 0, 1, XC7_ADDERS) u_add_u (a0 << 1, a0, a1, u_early);
  polymul_delay #(16, A_CYCLES - 1) u_u (clk, u_early, u);

  // K-RED-2x: v = 9 m0 - 3 m1 + m2.
  logic [31:0] m_held;
  logic [15:0] outer_early, outer, v_early, v;
  logic [11:0] m1;
  wire [15:0] m0 = 16'(m_held[11:0]), m2 = 16'(m_held[31:24]);
  polymul_delay #(32, polymul_paper_pkg::cut(DEPTH, 1)) u_m (clk, m, m_held);
  polymul_add3 #(16, 0, 0, XC7_ADDERS) u_add_outer (m0 << 3, m0, m2, outer_early);
  polymul_delay #(28, polymul_paper_pkg::cut(DEPTH, 2)) u_outer (
      clk, {outer_early, m_held[23:12]}, {outer, m1}
  );
  polymul_add3 #(16, 1, 1, XC7_ADDERS) u_add_v (outer, 16'(m1) << 1, 16'(m1), v_early);
  polymul_delay #(16, polymul_paper_pkg::cuts(DEPTH, 3, 4)) u_v (clk, v_early, v);

  // Bit 11 of m tells which half of its range v is in, and so which offsets keep 16 bits.
  logic v_large;
  polymul_delay #(1, polymul_paper_pkg::cuts(DEPTH, 2, 4)) u_large (clk, m_held[11], v_large);
  wire [15:0] sum_offset = v_large ? 16'd0 : TWO_Q;
  wire [15:0] difference_offset = v_large ? TWO_Q << 1 : TWO_Q;

  logic [15:0] plus, minus;
  polymul_add3 #(16, 0, 0, XC7_ADDERS) u_plus (u, v, sum_offset, plus);
  polymul_add3 #(16, 1, 0, XC7_ADDERS) u_minus (u, v, difference_offset, minus);
  always_ff @(posedge clk) {sum, difference} <= {plus, minus};
endmodule

`default_nettype wire
