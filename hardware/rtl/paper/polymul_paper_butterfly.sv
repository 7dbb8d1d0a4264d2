`default_nettype none

// A Cooley-Tukey butterfly for q = 12289 with a choice of reducer. After DEPTH cycles it gives
// gain_a * a +- gain_product * b * w mod q, with the gains of polymul_paper_pkg.
module polymul_paper_butterfly #(
    // "kred" and "adps" take any words; "montgomery", "barrett" and "division" take words below q.
    parameter polymul_paper_pkg::name_t REDUCER = "kred",
    parameter int DEPTH = 8,  // 3, 5 or 8
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire                                              clk,
    input  wire  [polymul_paper_pkg::word_bits(REDUCER)-1:0] a,
    input  wire  [polymul_paper_pkg::word_bits(REDUCER)-1:0] b,
    input  wire  [polymul_paper_pkg::word_bits(REDUCER)-1:0] w,
    output logic [polymul_paper_pkg::word_bits(REDUCER)-1:0] sum,
    output logic [polymul_paper_pkg::word_bits(REDUCER)-1:0] difference
);
  localparam int WIDTH = polymul_paper_pkg::word_bits(REDUCER);

  generate
    if (DEPTH != 3 && DEPTH != 5 && DEPTH != 8) begin : g_unsupported_depth
      $error("unsupported DEPTH: it must be 3, 5 or 8");
    end
  endgenerate

  logic [2*WIDTH-1:0] m;
  polymul_multiplier #(WIDTH + 1, 2 * WIDTH, polymul_paper_pkg::multiplier_cycles(DEPTH))
      u_multiplier (clk, {1'b0, b}, {1'b0, w}, m);

  generate
    if (REDUCER == polymul_paper_pkg::KRED) begin : g_kred
      polymul_kred #(DEPTH, XC7_ADDERS) u_reducer (.*);
    end else if (REDUCER == polymul_paper_pkg::ADPS) begin : g_adps
      polymul_adps #(DEPTH, XC7_ADDERS) u_reducer (.*);
    end else if (REDUCER == polymul_paper_pkg::MONTGOMERY) begin : g_montgomery
      polymul_exact #(.DEPTH(DEPTH), .MONTGOMERY(1'b1), .XC7_ADDERS(XC7_ADDERS)) u_reducer (.*);
    end else if (REDUCER == polymul_paper_pkg::BARRETT) begin : g_barrett
      polymul_exact #(.DEPTH(DEPTH), .MONTGOMERY(1'b0), .XC7_ADDERS(XC7_ADDERS)) u_reducer (.*);
    end else if (REDUCER == polymul_paper_pkg::DIVISION) begin : g_division
      polymul_exact #(.DEPTH(DEPTH), .MONTGOMERY(1'b0), .DIVISION(1'b1)) u_reducer (.*);
    end else begin : g_unsupported_reducer
      $error("unsupported REDUCER: it must be kred, adps, montgomery, barrett or division");
    end
  endgenerate
endmodule

`default_nettype wire
