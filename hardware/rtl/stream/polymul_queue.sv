`default_nettype none

// Gives back-pressure to a pipeline that cannot stop. A word's place is reserved as it enters the
// pipeline, so the queue has room for it on arrival, however long the receiver has stalled.
module polymul_queue #(
    parameter int WIDTH = 13  // bits in a word
) (
    input wire clk,
    input wire rst,

    output logic             room,     // after it falls, up to 7 more places may be reserved
    input  wire              reserve,
    input  wire              push,     // once for each place reserved
    input  wire  [WIDTH-1:0] in_data,

    output logic             out_valid,
    input  wire              out_ready,
    output logic [WIDTH-1:0] out_data
);
  // 24 places cover the engine's pipeline, so an eager receiver gets a word every cycle.
  localparam int ADDRESS_BITS = 5;
  localparam logic [ADDRESS_BITS-1:0] ENOUGH = 24;

  logic [WIDTH-1:0] memory[1<<ADDRESS_BITS];
  logic [ADDRESS_BITS-1:0] reserved, written, read;

  wire pop = written != read && (out_ready || !out_valid);

  always_ff @(posedge clk) begin
    if (push) memory[written] <= in_data;
    if (pop) out_data <= memory[read];

    if (reserve) reserved <= reserved + 1'b1;
    if (push) written <= written + 1'b1;
    if (pop) read <= read + 1'b1;
    out_valid <= pop || out_valid && !out_ready;
    room <= reserved - read < ENOUGH;

    if (rst) {reserved, written, read, out_valid} <= '0;
  end
endmodule

`default_nettype wire
