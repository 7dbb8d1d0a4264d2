`default_nettype none

// c = a * b in Z_q[X]/(X^n + 1), on one multiplier and two RAM banks.
//
// Takes the n coefficients of a, then those of b, each in [0, q) and lowest degree first.
// Gives the n coefficients of c on consecutive cycles.
module polymul_compact #(
    parameter int Q = 12289,  // Q/N is 3329/256, 7681/256, 12289/512 or 12289/1024
    parameter int N = 1024,  // coefficients in a polynomial
    parameter bit XC7_ADDERS = 0  // three-input adders from Xilinx's 7-series primitives
) (
    input wire clk,
    input wire rst,  // synchronous; one cycle is enough

    input  wire                  in_valid,
    output logic                 in_ready,
    input  wire  [$clog2(Q)-1:0] in_data,

    output logic                 out_valid,
    output logic                 out_last,   // meaningful with out_valid
    output logic [$clog2(Q)-1:0] out_data
);
  polymul_engine #(
      .Q(Q),
      .N(N),
      .ANY_PLAN(1'b0),
      .XC7_ADDERS(XC7_ADDERS)
  ) u_engine (
      .plan(polymul_pkg::PLAN_PRODUCT),
      .out_room(1'b1),
      // verilator lint_off PINCONNECTEMPTY
      .in_last(),  // these two serve framing and back-pressure, which polymul_stream adds
      .out_promised(),
      // verilator lint_on PINCONNECTEMPTY
      .*
  );
endmodule

`default_nettype wire
