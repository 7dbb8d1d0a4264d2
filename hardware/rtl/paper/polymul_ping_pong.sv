`default_nettype none

// The paper's memory: two RAMs that swap the reading and writing roles at each pass.
//
// As a pass begins, the pipeline is still draining into the RAM that it must read, and both ports
// are taken. So each RAM has a shadow, written along with it, which serves those reads. The shadow
// misses the writes of those few cycles, but they are words that the pass reads much later, from
// the original. A read takes two cycles.
module polymul_ping_pong #(
    parameter int WIDTH = 16,  // bits in a word
    parameter int ADDRESS_BITS = 11  // each RAM holds 2^ADDRESS_BITS words
) (
    input wire clk,

    // Two words at a time, as in polymul_dual_ram.
    input  wire                       source,          // the RAM that is read
    input  wire  [2*ADDRESS_BITS-1:0] read_addresses,
    output logic [       2*WIDTH-1:0] read_data,

    input wire                      target,           // the RAM that is written
    input wire [               1:0] write,
    input wire [2*ADDRESS_BITS-1:0] write_addresses,
    input wire [       2*WIDTH-1:0] write_data
);
  wire draining = write[0] && target == source;

  logic [4*2*WIDTH-1:0] words;
  genvar i;
  generate
    for (i = 0; i < 4; i++) begin : g_ram
      localparam bit SIDE = i % 2 == 1, SHADOW = i >= 2;
      polymul_dual_ram #(WIDTH, ADDRESS_BITS) u_ram (
          .write(target == SIDE && !(SHADOW && source == SIDE) ? write : 2'b00),
          .read_data(words[i*2*WIDTH+:2*WIDTH]),
          .*
      );
    end
  endgenerate

  logic from_shadow, from_side;
  polymul_delay #(2, 2) u_choice (clk, {draining, source}, {from_shadow, from_side});

  wire [2*2*WIDTH-1:0] sides = from_shadow ? words[4*WIDTH+:4*WIDTH] : words[0+:4*WIDTH];
  assign read_data = from_side ? sides[2*WIDTH+:2*WIDTH] : sides[0+:2*WIDTH];
endmodule

`default_nettype wire
