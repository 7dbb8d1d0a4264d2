`default_nettype none

// A Cooley-Tukey butterfly for q = 12289 with a choice of reducer. After DEPTH cycles it gives
// gain_a * a +- gain_product * b * w mod q, with the gains of polymul_paper_pkg.
module polymul_paper_butterfly #(
    // "kred" and "adps" take any words; "montgomery" and "barrett" take words below q.
    parameter polymul_paper_pkg::name_t REDUCER = "kred",
    parameter int DEPTH = 8,  // 3, 5 or 8
    localparam int WIDTH = polymul_paper_pkg::word_bits(REDUCER)
) (
    input  wire              clk,
    input  wire  [WIDTH-1:0] a,
    input  wire  [WIDTH-1:0] b,
    input  wire  [WIDTH-1:0] w,
    output logic [WIDTH-1:0] sum,
    output logic [WIDTH-1:0] difference
);
  if (DEPTH != 3 && DEPTH != 5 && DEPTH != 8) begin : g_unsupported_depth
    $error("unsupported DEPTH: it must be 3, 5 or 8");
  end

  logic [2*WIDTH-1:0] m;
  polymul_multiplier #(WIDTH + 1, 2 * WIDTH, polymul_paper_pkg::multiplier_cycles(DEPTH))
      u_multiplier (clk, {1'b0, b}, {1'b0, w}, m);

  if (REDUCER == polymul_paper_pkg::KRED) begin : g_kred
    polymul_kred #(.DEPTH(DEPTH)) u_reducer (.*);
  end else if (REDUCER == polymul_paper_pkg::ADPS) begin : g_adps
    polymul_adps #(.DEPTH(DEPTH)) u_reducer (.*);
  end else if (REDUCER == polymul_paper_pkg::MONTGOMERY) begin : g_montgomery
    polymul_exact #(.DEPTH(DEPTH), .MONTGOMERY(1'b1)) u_reducer (.*);
  end else if (REDUCER == polymul_paper_pkg::BARRETT) begin : g_barrett
    polymul_exact #(.DEPTH(DEPTH), .MONTGOMERY(1'b0)) u_reducer (.*);
  end else begin : g_unsupported_reducer
    $error("unsupported REDUCER: it must be kred, adps, montgomery or barrett");
  end
endmodule

`default_nettype wire
