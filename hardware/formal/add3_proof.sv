`default_nettype none

// The adder of 7-series primitives, on Yosys's models of those cells, equals the neutral one.
// Each choice of signs is proved at each width from NARROWEST to WIDEST.
module add3_proof #(
    parameter int NARROWEST = 1,
    parameter int WIDEST = 32
) (
    input wire clk,  // ABC's model checker needs one
    input wire [WIDEST-1:0] x,
    input wire [WIDEST-1:0] y,
    input wire [WIDEST-1:0] z
);
  for (genvar signs = 0; signs < 4; signs++) begin : g_signs
    // The low bits of a sum do not depend on its width, so one neutral adder serves for all.
    logic [WIDEST-1:0] neutral;
    polymul_add3 #(WIDEST, signs / 2, signs % 2, 0) u_neutral (x, y, z, neutral);

    for (genvar w = NARROWEST; w <= WIDEST; w++) begin : g_width
      logic [w-1:0] xc7;
      polymul_add3 #(w, signs / 2, signs % 2, 1) u_xc7 (x[w-1:0], y[w-1:0], z[w-1:0], xc7);
      always @(posedge clk) assert (xc7 == neutral[w-1:0]);
    end
  end
endmodule

`default_nettype wire
