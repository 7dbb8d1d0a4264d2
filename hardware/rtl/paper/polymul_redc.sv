`default_nettype none

// Montgomery's reduction without its last subtraction: v = m / 2^SHIFT mod q, v < q + m / 2^SHIFT.
// It uses cuts 1 and 2, and its output is not registered.
module polymul_redc #(
    parameter int DEPTH = 8,  // of the whole butterfly
    parameter int SHIFT = 14,  // from 14 to 24
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire         clk,
    input  wire  [27:0] m,
    output logic [14:0] v
);
  localparam int Q = polymul_paper_pkg::Q;
  localparam int BITS = SHIFT + 15;

  // q (q - 2) = -1 modulo 2^24, so adding factor * q clears the low bits of m.
  logic [SHIFT-1:0] factor, factor_held;
  polymul_times #(SHIFT, Q - 2, XC7_ADDERS) u_factor (m[SHIFT-1:0], factor);
  polymul_delay #(SHIFT, polymul_paper_pkg::cut(DEPTH, 1)) u_cut1 (clk, factor, factor_held);

  logic [BITS-1:0] multiple;
  polymul_times #(BITS, Q, XC7_ADDERS) u_multiple (BITS'(factor_held), multiple);

  // The whole sum is a multiple of 2^SHIFT, so rounding up stands in for adding the low bits.
  logic [15:0] multiple_high;
  logic [28-SHIFT:0] m_high;
  polymul_delay #(16, polymul_paper_pkg::cut(DEPTH, 2)) u_cut2 (
      clk, 16'(multiple >> (SHIFT - 1)), multiple_high
  );
  polymul_delay #(29 - SHIFT, polymul_paper_pkg::cuts(DEPTH, 1, 2)) u_m (
      clk, m[27:SHIFT-1], m_high
  );
  assign v = 15'((multiple_high + 16'(m_high) + 16'd1) >> 1);
endmodule

`default_nettype wire
