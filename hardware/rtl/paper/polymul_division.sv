`default_nettype none

// Long division without its last subtraction: v = m mod q with v < 2q, for m < 2^14 q.
// It uses cuts 1 and 2, and its output is not registered.
module polymul_division #(
    parameter int DEPTH = 8  // of the whole butterfly
) (
    input  wire         clk,
    input  wire  [27:0] m,
    output logic [14:0] v
);
  // The cuts share the 13 subtractions evenly among the stages up to cut 3, or up to cut 4, which
  // follows the caller's subtraction, where there is no cut 3.
  function automatic int registers_after(input int step);
    if (polymul_paper_pkg::cut(DEPTH, 1) == 1) registers_after = step == 9 || step == 5 ? 1 : 0;
    else registers_after = step == 7 ? polymul_paper_pkg::cut(DEPTH, 2) : 0;
  endfunction

  genvar i;
  generate
    for (i = 14; i >= 1; i--) begin : g_step
      logic [13+i:0] rest;  // below 2^i q
      if (i == 14) begin : g_product
        assign rest = m;
      end else begin : g_subtract
        wire [14+i:0] above = g_step[i+1].rest;
        logic [13:0] top;
        polymul_trim #(polymul_paper_pkg::Q) u_trim (above[i+:15], top);
        polymul_delay #(14 + i, registers_after(i)) u_cut (clk, {top, above[i-1:0]}, rest);
      end
    end
  endgenerate
  assign v = g_step[1].rest;
endmodule

`default_nettype wire
