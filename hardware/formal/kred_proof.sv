`default_nettype none

// The paper's butterfly after its multiplier, for every 16-bit a and every 32-bit product m.
//
// As 3 * 2^12 = -1 modulo q, u below is 3a and v is 9m modulo q.
module kred_proof #(
    parameter int DEPTH = 8,
    parameter bit XC7_ADDERS = 0
) (
    input wire clk,
    input wire [15:0] a_in,
    input wire [31:0] m_in
);
  localparam int Q = polymul_paper_pkg::Q;

  logic [15:0] a, sum, difference;
  logic [31:0] m, m_late;
  logic [DEPTH-1:0] filled = '0;
  always_ff @(posedge clk) filled <= {filled, 1'b1};
  polymul_delay #(48, DEPTH) u_inputs (clk, {a_in, m_in}, {a, m});
  polymul_delay #(32, polymul_paper_pkg::multiplier_cycles(DEPTH)) u_late (clk, m_in, m_late);
  polymul_kred #(DEPTH, XC7_ADDERS) dut (clk, a_in, m_late, sum, difference);

  // Twenty bits, so that nothing here wraps around.
  wire signed [19:0] a0 = a[11:0], a1 = a[15:12], m0 = m[11:0], m1 = m[23:12], m2 = m[31:24];
  wire signed [19:0] u = (a0 << 1) + a0 - a1;
  wire signed [19:0] v = (m0 << 3) + m0 + m2 - (m1 << 1) - m1;

  always_comb
    if (filled[DEPTH-1]) begin
      assert (sum == 20'(u + v + (m[11] ? 20'd0 : 20'(2 * Q))));
      assert (difference == 20'(u - v + (m[11] ? 20'(4 * Q) : 20'(2 * Q))));
      assert (5885 <= sum && sum <= 55541);
      assert (5885 <= difference && difference <= 55541);
      assert (a != 0 || sum < 4 * Q);  // so two subtractions reduce a plain product
      cover (sum == 55541);
      cover (difference == 5885);
    end
endmodule

`default_nettype wire
