`default_nettype none

// Runs the back's program: all arithmetic, a step a cycle, with no gap between instructions.
module kem_back #(
    parameter int Q = 3329,
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire rst,  // between commands
    input wire [kem_programs_pkg::back_address_bits(Q)-1:0] entry,  // where the program starts
    input wire wipe,
    input wire [8:0] wipe_address,

    input  wire                        available,
    output logic                       claim,
    output logic [                5:0] queue_word,
    input  wire  [4*($clog2(Q)+1)-1:0] queued,

    output logic [ 9:0] ram_address,
    output logic        ram_write,
    output logic [63:0] lane,
    input  wire  [63:0] ram_data,

    output logic [3:0] stores,
    output logic       rejected
);
  localparam int WIDTH = kem_pkg::WIDTH;
  localparam int PC_BITS = kem_programs_pkg::back_address_bits(Q);
  localparam int D = polymul_pkg::residue_words(Q, 256), LAYERS = polymul_pkg::layers(Q, 256);
  localparam int CONSTANTS = 4 * $clog2(Q);

  logic [PC_BITS-1:0] pc;
  // verilator lint_off UNUSEDSIGNAL
  kem_pkg::back_t next, now;  // three bits are spare
  // verilator lint_on UNUSEDSIGNAL
  kem_rom #(36, PC_BITS, 1024,
            Q == 3329 ? kem_programs_pkg::BACK_3329 : kem_programs_pkg::BACK_7681)
      u_program (clk, pc, next);

  wire [3:0] operation = now.operation;
  wire forward = operation == kem_pkg::NTT, inverse = operation == kem_pkg::INVERSE;
  wire load = operation == kem_pkg::LOAD, store = operation == kem_pkg::STORE;
  wire mac = operation == kem_pkg::MAC, untwist = operation == kem_pkg::UNTWIST;
  wire halt = operation == kem_pkg::HALT;
  wire transforms = forward || inverse;
  wire takes_queue = load || untwist || mac;

  // A layer is 32 steps, and a pass over a slot is 64.
  logic [7:0] step;
  logic [1:0] starting;
  logic first_step, last_step;
  wire [2:0] layer = step[7:5];
  wire [2:0] last_layer = transforms ? 3'(LAYERS - 1) : mac ? 3'(2 * D - 1) : 3'd1;
  wire goes = !halt && (!first_step || !takes_queue || available);
  assign claim = first_step && takes_queue && available;

  always_ff @(posedge clk) begin
    starting <= starting << 1;
    if (goes) {step, first_step} <= {step + 1'b1, 1'b0};
    last_step <= step == {last_layer, 5'd30} || starting[1];
    if (last_step) {pc, now, step, first_step} <= {pc + 1'b1, next, 8'd0, 1'b1};
    if (rst) begin
      {now, step, first_step, last_step} <= '0;
      {pc, starting} <= {entry, 2'b01};
    end
  end

  // With residues of two coefficients, a * b = a0 * b + a1 * (X * b). So MAC makes a second pass,
  // for a1, over the slot eight above its source, where TIMES_X has put X * b.
  wire second_pass = D == 2 && mac && step[6];
  wire [3:0] source = now.source | {second_pass, 3'd0};
  wire [3:0] layer_source = layer[0] ? now.target : now.source;
  wire [3:0] layer_target = layer[0] ? now.source : now.target;
  wire adds = transforms || now.add || second_pass;

  kem_pkg::operands_t operands;
  always_comb begin
    operands.u_from_bank = adds;
    operands.u_from_queue = untwist;
    operands.b_from_bank = !halt && !load;
    operands.b_from_constant = load;
    operands.neighbours = inverse;
    operands.b_swapped = operation == kem_pkg::TIMES_X;
    operands.w_from_queue = load || mac;
    operands.w_from_bank = operation == kem_pkg::PRODUCT;
    operands.w_odd = load ? 2'b10 : {2{second_pass}};
  end

  // The table's layout is that of hardware/programs/constants.py. Up to layer 5, the inverse uses
  // the first constants of ever shorter runs of steps, so those layers share 32 words.
  wire [4:0] run_start = step[4:0] & ~(5'b11111 >> layer);
  wire [1:0] inverse_table = layer == 7 ? 2'd2 : layer == 6 ? 2'd1 : 2'd0;
  logic [8:0] constant_address;
  logic [CONSTANTS-1:0] constant_word, constants;
  always_ff @(posedge clk) begin
    case (operation)
      kem_pkg::NTT: constant_address <= {1'b0, step};
      kem_pkg::INVERSE: constant_address <= {2'b10, inverse_table, run_start};
      kem_pkg::UNTWIST: constant_address <= {3'b110, step[5:0]};
      kem_pkg::TIMES_X: constant_address <= {3'b111, step[5:0]};
      default: constant_address <= {4'b1011, now.constant};
    endcase
    constants  <= constant_word;
    queue_word <= step[5:0];
  end
  generate
    if (Q == 3329) begin : g_3329
      kem_rom #(CONSTANTS, 9, 512, kem_programs_pkg::CONSTANTS_3329) u_constants (
          clk, constant_address, constant_word
      );
    end else begin : g_7681
      kem_rom #(CONSTANTS, 9, 512, kem_programs_pkg::CONSTANTS_7681) u_constants (
          clk, constant_address, constant_word
      );
    end
  endgenerate

  logic [4*WIDTH-1:0] sums;
  kem_datapath #(Q, XC7_ADDERS) u_datapath (
      .clk,
      .wipe,
      .wipe_address,
      .step(step[5:0]),
      .read_pattern(forward ? kem_pkg::HALVES : inverse ? kem_pkg::NEIGHBOURS : kem_pkg::SAME_WORD),
      .first_slot(transforms ? layer_source : {now.target[3:1], !now.source[0]}),
      .second_slot(transforms ? layer_source : source),
      .operands,
      .write(goes && !store),
      .write_pattern(forward ? kem_pkg::NEIGHBOURS : inverse ? kem_pkg::HALVES : kem_pkg::SAME_WORD),
      .write_slot(transforms ? layer_target : now.target),
      .queued,
      .constants,
      .sums
  );

  logic storing;
  polymul_delay #(1, 12) u_storing (clk, store, storing);
  kem_packer #(Q) u_packer (
      .clk,
      .rst,
      .start(first_step && store),
      .start_address(now.address),
      .start_coding(now.coding),
      .start_compare(now.compare),
      .valid(storing),
      .coefficients(sums),
      .address(ram_address),
      .write(ram_write),
      .lane,
      .ram_data,
      .stores,
      .rejected
  );
endmodule

`default_nettype wire
