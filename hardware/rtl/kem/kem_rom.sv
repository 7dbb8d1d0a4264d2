`default_nettype none

// A table from kem_programs_pkg. A read takes one cycle.
module kem_rom #(
    parameter int WIDTH = 36,  // bits in a word
    parameter int ADDRESS_BITS = 9,  // it holds the first 2^ADDRESS_BITS words
    parameter int WORDS = 1024,  // in CONTENTS
    parameter logic [WORDS*WIDTH-1:0] CONTENTS = '0  // word 0 is in the highest bits
) (
    input  wire                     clk,
    input  wire  [ADDRESS_BITS-1:0] address,
    output logic [       WIDTH-1:0] word
);
  (* rom_style = "block" *) logic [WIDTH-1:0] memory[1<<ADDRESS_BITS];

  genvar i;
  generate
    for (i = 0; i < 1 << ADDRESS_BITS; i++) begin : g_word
      initial memory[i] = CONTENTS[(WORDS-1-i)*WIDTH+:WIDTH];
    end
  endgenerate

  always_ff @(posedge clk) word <= memory[address];
endmodule

`default_nettype wire
