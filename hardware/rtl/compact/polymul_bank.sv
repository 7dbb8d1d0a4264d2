`default_nettype none

// A RAM with one read port and one write port. A read takes two cycles, because a block RAM's
// output is too late in the cycle for any logic.
module polymul_bank #(
    parameter int WIDTH = 18,  // bits in a word
    parameter int ADDRESS_BITS = 10  // it holds 2^ADDRESS_BITS words
) (
    input  wire                     clk,
    input  wire  [ADDRESS_BITS-1:0] read_address,
    output logic [       WIDTH-1:0] read_data,
    input  wire                     write,
    input  wire  [ADDRESS_BITS-1:0] write_address,
    input  wire  [       WIDTH-1:0] write_data
);
  // The schedule never uses a word that is read as it is written, so that needs no bypass.
  (* no_rw_check *) logic [WIDTH-1:0] memory[1<<ADDRESS_BITS];
  logic [WIDTH-1:0] word;

  always_ff @(posedge clk) begin
    if (write) memory[write_address] <= write_data;
    word <= memory[read_address];
    read_data <= word;
  end
endmodule

`default_nettype wire
