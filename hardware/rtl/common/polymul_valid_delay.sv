`default_nettype none

// The delay line of a valid flag: a reset cancels everything in flight.
module polymul_valid_delay #(
    parameter int CYCLES = 1  // at least 1
) (
    input  wire  clk,
    input  wire  rst,
    input  wire  in,
    output logic out
);
  logic [CYCLES-1:0] line;
  always_ff @(posedge clk) line <= rst ? '0 : CYCLES'({line, in});
  assign out = line[CYCLES-1];
endmodule

`default_nettype wire
