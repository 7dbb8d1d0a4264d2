`default_nettype none

// A RAM with two ports, which in any cycle either both read or are both given to writing.
// A read takes two cycles, because a block RAM's output is too late in the cycle for any logic.
module polymul_dual_ram #(
    parameter int WIDTH = 16,  // bits in a word
    parameter int ADDRESS_BITS = 11  // it holds 2^ADDRESS_BITS words
) (
    input  wire                       clk,
    // Port 0 is in the lower half of each of these. Port 1 writes only when port 0 does.
    input  wire  [2*ADDRESS_BITS-1:0] read_addresses,
    output logic [       2*WIDTH-1:0] read_data,
    input  wire  [               1:0] write,
    input  wire  [2*ADDRESS_BITS-1:0] write_addresses,
    input  wire  [       2*WIDTH-1:0] write_data
);
  // The ports never write to the same word, and a word read during a write is not used.
  (* no_rw_check *) logic [WIDTH-1:0] memory[1<<ADDRESS_BITS];

  wire [2*ADDRESS_BITS-1:0] addresses = write[0] ? write_addresses : read_addresses;
  logic [2*WIDTH-1:0] words;

  // One process for each port is the form that synthesis tools know; always_ff would forbid it.
  genvar i;
  generate
    for (i = 0; i < 2; i++) begin : g_port
      wire [ADDRESS_BITS-1:0] address = addresses[i*ADDRESS_BITS+:ADDRESS_BITS];
      always @(posedge clk) begin
        if (write[i]) memory[address] <= write_data[i*WIDTH+:WIDTH];
        words[i*WIDTH+:WIDTH] <= memory[address];
      end
    end
  endgenerate

  always_ff @(posedge clk) read_data <= words;
endmodule

`default_nettype wire
