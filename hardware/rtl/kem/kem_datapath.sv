`default_nettype none

// Two banks and four butterflies. A step reads two words, and 12 cycles later writes up to two.
//
// The transforms have constant geometry, so the lanes' wiring is the same in every layer. The NTT
// takes residues j and j + h to 2j and 2j + 1, where h is half their number; the inverse does the
// opposite. A word is read again after 16 steps or more, so no step ever waits for another.
module kem_datapath #(
    parameter int Q = 3329,
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire wipe,
    input wire [8:0] wipe_address,

    input wire [5:0] step,
    input wire [1:0] read_pattern,
    input wire [3:0] first_slot,
    input wire [3:0] second_slot,
    input wire kem_pkg::operands_t operands,
    input wire write,
    input wire [1:0] write_pattern,
    input wire [3:0] write_slot,

    // Three cycles after the step:
    input wire [4*($clog2(Q)+1)-1:0] queued,
    input wire [    4*$clog2(Q)-1:0] constants,

    output logic [4*kem_pkg::WIDTH-1:0] sums  // 12 cycles after the step
);
  localparam int WIDTH = kem_pkg::WIDTH;
  localparam int CONSTANT = $clog2(Q), VALUE = CONSTANT + 1;
  localparam int D = polymul_pkg::residue_words(Q, 256);
  localparam longint BOUND = 64'(kem_programs_pkg::product_bound(Q));
  localparam int TO_OPERANDS = 3, TO_SUMS = TO_OPERANDS + 1 + 8;

  logic read_swapped, swapped;
  logic [8:0] read_address0, read_address1;
  kem_pkg::operands_t from;
  kem_places u_read (
      clk, read_pattern, first_slot, second_slot, step, 9'd0,
      read_swapped, read_address0, read_address1
  );
  polymul_delay #(1, TO_OPERANDS - 1) u_swapped (clk, read_swapped, swapped);
  polymul_delay #($bits(from), TO_OPERANDS) u_from (clk, operands, from);

  logic late_write, write_swapped, writes, writes_both, interleaves;
  logic [1:0] late_pattern;
  logic [3:0] late_slot;
  logic [5:0] late_step;
  logic [8:0] write_address0, write_address1;
  polymul_delay #(13, TO_SUMS - 1) u_late (
      clk,
      {write, write_pattern, write_slot, step},
      {late_write, late_pattern, late_slot, late_step}
  );
  kem_places u_write (
      clk, late_pattern, late_slot, late_slot, late_step, wipe_address,
      write_swapped, write_address0, write_address1
  );
  always_ff @(posedge clk) begin
    writes <= late_write || wipe;
    writes_both <= late_pattern != kem_pkg::SAME_WORD || wipe;
    interleaves <= late_pattern == kem_pkg::NEIGHBOURS;
  end

  // Eight coefficients each: the first word, then the second.
  logic [4*WIDTH-1:0] bank0, bank1, differences;
  logic [8*WIDTH-1:0] interleaved;
  wire  [8*WIDTH-1:0] words = swapped ? {bank0, bank1} : {bank1, bank0};
  wire  [8*WIDTH-1:0] results = interleaves ? interleaved : {differences, sums};

  genvar i;
  generate
    for (i = 0; i < 4; i++) begin : g_lane
      localparam int EVEN = i / D * 2 * D + i % D, ODD = EVEN + D;  // its place among neighbours
      localparam int PAIR = i / D * D;

      wire [WIDTH-1:0] first = words[i*WIDTH+:WIDTH];
      wire [WIDTH-1:0] second = D == 2 && from.b_swapped ? words[(4+(i^1))*WIDTH+:WIDTH] :
          words[(4+i)*WIDTH+:WIDTH];
      wire signed [CONSTANT-1:0] constant = constants[i*CONSTANT+:CONSTANT];
      wire signed [VALUE-1:0] term = queued[i*VALUE+:VALUE];
      wire signed [VALUE-1:0] factor = from.w_odd[i%2] ? queued[(PAIR+D-1)*VALUE+:VALUE] :
          queued[PAIR*VALUE+:VALUE];

      logic signed [WIDTH-1:0] u, b, w;
      always_ff @(posedge clk) begin
        if (!from.u_from_bank && !from.u_from_queue) u <= '0;
        else if (from.u_from_queue) u <= WIDTH'(term);
        else u <= from.neighbours ? words[EVEN*WIDTH+:WIDTH] : first;

        if (!from.b_from_bank && !from.b_from_constant) b <= '0;
        else if (from.b_from_constant) b <= WIDTH'(constant);
        else b <= from.neighbours ? words[ODD*WIDTH+:WIDTH] : second;

        if (D == 1 && from.w_from_bank) w <= first;
        else w <= from.w_from_queue ? WIDTH'(factor) : WIDTH'(constant);
      end

      polymul_butterfly #(Q, WIDTH, BOUND, 1'b0, XC7_ADDERS) u_butterfly (
          .clk,
          .u,
          .b,
          .w,
          .exchange(1'b0),
          .accumulate(1'b0),
          .out0(sums[i*WIDTH+:WIDTH]),
          .out1(differences[i*WIDTH+:WIDTH])
      );
      assign interleaved[EVEN*WIDTH+:WIDTH] = sums[i*WIDTH+:WIDTH];
      assign interleaved[ODD*WIDTH+:WIDTH]  = differences[i*WIDTH+:WIDTH];
    end
  endgenerate

  wire [4*WIDTH-1:0] first_result = results[0+:4*WIDTH], second_result = results[4*WIDTH+:4*WIDTH];
  polymul_bank #(4 * WIDTH, 9) u_bank0 (
      .clk,
      .read_address(read_address0),
      .read_data(bank0),
      .write(writes && (writes_both || !write_swapped)),
      .write_address(write_address0),
      .write_data(write_swapped ? second_result : first_result)
  );
  polymul_bank #(4 * WIDTH, 9) u_bank1 (
      .clk,
      .read_address(read_address1),
      .read_data(bank1),
      .write(writes && (writes_both || write_swapped)),
      .write_address(write_address1),
      .write_data(write_swapped ? first_result : second_result)
  );
endmodule

`default_nettype wire
