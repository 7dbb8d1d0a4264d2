`default_nettype none

// NewHope's lazy reduction (Alkim, Ducas, Poeppelmann and Schwabe): a +- m / 2^18 mod q in 14 bits.
// Montgomery's reduction of the product, then a short Barrett reduction of each result.
module polymul_adps #(
    parameter int DEPTH = 8,  // of the whole butterfly
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire         clk,
    input  wire  [13:0] a,          // as it enters the butterfly
    input  wire  [27:0] m,          // as it leaves the multiplier
    output logic [13:0] sum,
    output logic [13:0] difference
);
  localparam int Q = polymul_paper_pkg::Q;
  localparam int A_CYCLES = DEPTH - polymul_paper_pkg::cuts(DEPTH, 4, 5);

  // x - q * floor(5x / 2^16), for x < 4q. The quotient is at most 3.
  function automatic logic [13:0] short_barrett(input logic [15:0] x);
    logic [1:0] quotient;
    quotient = 2'(((18'(x) << 2) + 18'(x)) >> 16);
    short_barrett = 14'(x) - {2'(-quotient), 10'd0, quotient};  // q = 1 - 2^12 modulo 2^14
  endfunction

  logic [14:0] reduced, v;  // below q + 2^10
  logic [13:0] u;
  polymul_redc #(DEPTH, 18, XC7_ADDERS) u_redc (clk, m, reduced);
  polymul_delay #(15, polymul_paper_pkg::cut(DEPTH, 3)) u_cut3 (clk, reduced, v);
  polymul_delay #(14, A_CYCLES) u_a (clk, a, u);

  logic [15:0] minus_early, plus, minus;
  polymul_add3 #(16, 1, 0, XC7_ADDERS) u_minus (16'(u), 16'(v), 16'(2 * Q), minus_early);
  polymul_delay #(32, polymul_paper_pkg::cut(DEPTH, 4)) u_cut4 (
      clk, {16'(u) + 16'(v), minus_early}, {plus, minus}
  );

  always_ff @(posedge clk) begin
    sum <= short_barrett(plus);
    difference <= short_barrett(minus);
  end
endmodule

`default_nettype wire
