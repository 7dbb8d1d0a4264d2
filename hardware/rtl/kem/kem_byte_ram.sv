`default_nettype none

// 1,024 lanes of keys, ciphertexts and seeds, with a port for the front and one for the packer.
// A read takes one cycle. The upper 512 lanes hold the private key, and nothing else.
module kem_byte_ram (
    input wire clk,

    input  wire         front_enable,
    input  wire  [ 9:0] front_address,
    input  wire  [ 1:0] front_write,    // each half of a lane, as the streams have 32 bits
    input  wire  [63:0] front_in,
    output logic [63:0] front_out,

    input  wire  [ 9:0] packer_address,
    input  wire         packer_write,
    input  wire  [63:0] packer_in,
    output logic [63:0] packer_out
);
  genvar i;
  generate
    for (i = 0; i < 2; i++) begin : g_half
      // No program uses a lane that is read as it is written.
      (* no_rw_check *) logic [31:0] memory[1024];

      always @(posedge clk)
        if (front_enable) begin
          if (front_write[i]) memory[front_address] <= front_in[32*i+:32];
          front_out[32*i+:32] <= memory[front_address];
        end

      always @(posedge clk) begin
        if (packer_write) memory[packer_address] <= packer_in[32*i+:32];
        packer_out[32*i+:32] <= memory[packer_address];
      end
    end
  endgenerate
endmodule

`default_nettype wire
