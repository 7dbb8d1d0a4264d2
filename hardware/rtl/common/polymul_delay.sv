`default_nettype none

// A delay line. It has no reset or enable, so that it maps to LUT shift registers.
module polymul_delay #(
    parameter int WIDTH  = 1,  // bits in a word
    parameter int CYCLES = 1   // 0 gives a wire: an optional pipeline register left out
) (
    // verilator lint_off UNUSEDSIGNAL
    input  wire              clk,  // a wire needs no clock
    // verilator lint_on UNUSEDSIGNAL
    input  wire  [WIDTH-1:0] in,
    output logic [WIDTH-1:0] out
);
  generate
    if (CYCLES == 0) begin : g_wire
      assign out = in;
    end else begin : g_line
      logic [CYCLES*WIDTH-1:0] line;
      always_ff @(posedge clk) line <= (CYCLES * WIDTH)'({line, in});
      assign out = line[CYCLES*WIDTH-1-:WIDTH];
    end
  endgenerate
endmodule

`default_nettype wire
