`default_nettype none

// The butterfly with registers before it, as in a whole design. A routed clock counts only the
// paths between registers, which would otherwise leave out the multiplier at depth 3.
module registered_butterfly #(
    parameter polymul_paper_pkg::name_t REDUCER = "kred",
    parameter int DEPTH = 8
) (
    input  wire                                                clk,
    input  wire  [3*polymul_paper_pkg::word_bits(REDUCER)-1:0] operands,
    output logic [  polymul_paper_pkg::word_bits(REDUCER)-1:0] sum,
    output logic [  polymul_paper_pkg::word_bits(REDUCER)-1:0] difference
);
  logic [polymul_paper_pkg::word_bits(REDUCER)-1:0] a, b, w;
  always_ff @(posedge clk) {a, b, w} <= operands;
  polymul_paper_butterfly #(REDUCER, DEPTH) u_butterfly (.*);
endmodule

`default_nettype wire
