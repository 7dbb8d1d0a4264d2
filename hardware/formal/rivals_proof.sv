`default_nettype none

// The butterflies other than K-RED's, after their multiplier, for every input in range.
// Congruence is stated with an explicit multiple of q, as solvers are too slow on remainders.
module rivals_proof #(
    parameter polymul_paper_pkg::name_t REDUCER = "adps",
    parameter int DEPTH = 8,
    parameter bit XC7_ADDERS = 0
) (
    input wire clk,
    input wire [13:0] a_in,
    input wire [27:0] m_in
);
  localparam int Q = polymul_paper_pkg::Q;
  localparam bit LAZY = REDUCER == "adps", BARRETT = REDUCER == "barrett";
  localparam bit DIVISION = REDUCER == "division", MONTGOMERY = !BARRETT && !DIVISION;
  localparam int SHIFT = LAZY ? 18 : 14;

  logic [13:0] a, sum, difference;
  logic [27:0] m, m_late;
  logic [DEPTH-1:0] filled = '0;
  always_ff @(posedge clk) filled <= {filled, 1'b1};
  polymul_delay #(42, DEPTH) u_inputs (clk, {a_in, m_in}, {a, m});
  polymul_delay #(28, polymul_paper_pkg::multiplier_cycles(DEPTH)) u_late (clk, m_in, m_late);

  if (LAZY) begin : g_adps
    polymul_adps #(DEPTH, XC7_ADDERS) dut (clk, a_in, m_late, sum, difference);
  end else begin : g_exact
    polymul_exact #(DEPTH, MONTGOMERY, DIVISION, XC7_ADDERS) dut (clk, a_in, m_late, sum, difference);
  end

  // A second copy of the first stage shows its output, v.
  logic [14:0] v_early, v;
  if (BARRETT) begin : g_barrett
    polymul_barrett #(DEPTH, XC7_ADDERS) u_copy (clk, m_late, v_early);
  end else if (DIVISION) begin : g_division
    polymul_division #(DEPTH) u_copy (clk, m_late, v_early);
  end else begin : g_redc
    polymul_redc #(DEPTH, SHIFT, XC7_ADDERS) u_copy (clk, m_late, v_early);
  end
  polymul_delay #(15, polymul_paper_pkg::cuts(DEPTH, 3, 5)) u_v (clk, v_early, v);

  // Any multiple of q shows congruence, so these two need not be checked themselves.
  wire [SHIFT-1:0] factor = (m[SHIFT-1:0] << 14) - (m[SHIFT-1:0] << 12) - m[SHIFT-1:0];
  wire [18:0] times_5 = (19'(m[27:12]) << 2) + 19'(m[27:12]);
  wire [22:0] times_85 = (23'(times_5) << 4) + 23'(times_5);
  wire [29:0] estimate = (30'(times_85) << 8) + 30'(times_85) - (30'(m[27:12]) << 1);
  wire [33:0] count = BARRETT ? estimate[29:16] : factor;
  wire [33:0] multiple = (count << 14) - (count << 12) + count;

  // m less a multiple of q, at full width.
  logic [28:0] rest, less;
  always_comb begin
    rest = m;
    for (int i = 13; i >= 1; i--) begin
      less = rest - 29'(Q << i);
      if (!less[28]) rest = less;
    end
  end

  // Whether x is y less 0 to 3 times q.
  function automatic bit congruent(input logic [16:0] x, input logic [16:0] y);
    congruent = x == y || x == y - 17'(Q) || x == y - 17'(2 * Q) || x == y - 17'(3 * Q);
  endfunction

  always_comb
    if (filled[DEPTH-1] && (LAZY || a < Q && m < Q * Q)) begin
      if (MONTGOMERY) assert (34'(v) << SHIFT == m + multiple);
      else assert (34'(v) == (BARRETT ? m - multiple : 34'(rest)));
      assert (v < 2 * Q);
      assert (congruent(sum, 17'(a) + 17'(v)));
      assert (congruent(difference, 17'(a) - 17'(v) + 17'(2 * Q)));
      assert (LAZY || sum < Q && difference < Q);  // ADPS promises only its 14 bits
      cover (v > Q && sum == Q - 1);
    end
endmodule

`default_nettype wire
