`default_nettype none

// The queue of eight polynomials between the front and the back. Each of a word's four coefficients
// has a RAM with its own write address, so that accepted candidates close up.
module kem_queue #(
    parameter int VALUE = 13  // bits in a coefficient
) (
    input wire clk,
    input wire rst,
    input wire wipe,  // writes `values`, which are then 0
    input wire [8:0] wipe_address,  // 0 unless wiping

    output logic               room,      // for another polynomial
    input  wire                filling,   // falls in the cycle after `whole` rises
    input  wire  [        3:0] accepted,
    input  wire  [        3:0] faulty,
    input  wire  [4*VALUE-1:0] values,
    output logic               whole,     // it has its 256 coefficients, and drops any more
    output logic               fault,     // one of those was faulty

    output logic               available,  // a whole polynomial waits
    input  wire                claim,      // frees the last polynomial, and starts on the next
    input  wire  [        5:0] read_word,
    output logic [4*VALUE-1:0] read_data   // two cycles later
);
  logic [2:0] writing, reading;
  logic [1:0] next_ram;
  logic [4*VALUE-1:0] late_values;
  logic [3:0] late_faulty, faults, full;
  assign whole = full[3];

  // The RAM that each candidate would go to, and then the one for the next step's first.
  logic [7:0] rams;
  logic [1:0] ram;
  always_comb begin
    ram = next_ram;
    for (int j = 0; j < 4; j++) begin
      rams[2*j+:2] = ram;
      ram = ram ^ {ram[0] && accepted[j], accepted[j]};
    end
  end

  always_ff @(posedge clk) begin
    next_ram <= filling ? ram : '0;
    {late_values, late_faulty} <= {values, faulty};
    fault <= faults != 0;

    if (filling && whole) writing <= writing + 1'b1;
    if (claim) reading <= reading + 1'b1;
    room <= writing != reading;
    available <= writing != 3'(reading + 1'b1);
    if (rst) {writing, reading, available} <= {3'd1, 3'd0, 1'b0};
  end

  wire [VALUE:0] candidates[4];
  genvar i;
  generate
    for (i = 0; i < 4; i++) begin : g_ram
      logic [3:0] mine;
      always_comb for (int j = 0; j < 4; j++) mine[j] = accepted[j] && rams[2*j+:2] == 2'(i);
      assign candidates[i] = {late_faulty[i], late_values[i*VALUE+:VALUE]};

      logic [1:0] chosen;
      logic coming, here, is_faulty;
      logic [VALUE-1:0] value;
      logic [6:0] count;
      wire write = here && !full[i];
      assign full[i] = count[6];
      assign faults[i] = write && is_faulty;

      always_ff @(posedge clk) begin
        chosen <= {mine[3] || mine[2], mine[3] || mine[1]};
        {coming, here} <= {mine != 0, coming};
        {is_faulty, value} <= candidates[chosen];
        if (write) count <= count + 1'b1;
        if (!filling || whole) {coming, here, count} <= '0;
      end

      polymul_bank #(VALUE, 9) u_ram (
          .clk,
          .read_address({reading, read_word}),
          .read_data(read_data[i*VALUE+:VALUE]),
          .write(write || wipe),
          .write_address({writing ^ wipe_address[8:6], count[5:0] | wipe_address[5:0]}),
          .write_data(value)
      );
    end
  endgenerate
endmodule

`default_nettype wire
