`default_nettype none

// c = a * b in Z_12289[X]/(X^n + 1), as in Chen, Ma and Jing, "Hardware Optimization and Evaluation
// for Crucial Module of Lattice-Based Cryptography": their Algorithm 5, corrected.
//
// One butterfly does both forward transforms, the pointwise product, the inverse and the scaling.
// The ports are those of polymul_compact.
module polymul_paper #(
    parameter int N = 1024,  // 512 or 1024
    parameter polymul_paper_pkg::name_t REDUCER = "kred",  // or another name of that package
    parameter int DEPTH = 8,  // of the butterfly's pipeline: 3, 5 or 8
    parameter bit XC7_ADDERS = 0  // three-input adders from Xilinx's 7-series primitives
) (
    input wire clk,
    input wire rst,  // synchronous; one cycle is enough

    input  wire         in_valid,
    output logic        in_ready,
    input  wire  [13:0] in_data,

    output logic        out_valid,
    output logic        out_last,   // meaningful with out_valid
    output logic [13:0] out_data
);
  localparam int Q = polymul_paper_pkg::Q;
  localparam int LAYERS = $clog2(N);
  localparam int ADDRESS_BITS = LAYERS + 1;  // {operand, index}
  localparam int WIDTH = polymul_paper_pkg::word_bits(REDUCER);
  localparam int TRIMS = polymul_paper_pkg::final_trims(REDUCER);

  // Cycles from the sequencer's operation to the memory's words, and to the butterfly's results.
  localparam int TO_WORDS = 3;
  localparam int TO_RESULTS = TO_WORDS + 1 + DEPTH;

  generate
    if (polymul_pkg::root(Q, N) == 0) begin : g_unsupported
      $error("unsupported N: it must be 512 or 1024");
    end
  endgenerate

  // ---- The schedule.

  // verilator lint_off UNUSEDSIGNAL
  polymul_pkg::phase_t phase;  // this modulus never folds
  // verilator lint_on UNUSEDSIGNAL
  logic operand, pass_ends;
  logic [LAYERS-1:0] index, partner, entry;

  polymul_sequencer #(
      .N(N)
  ) u_sequencer (
      .plan(polymul_pkg::PLAN_PRODUCT),
      .out_room(1'b1),
      // verilator lint_off PINCONNECTEMPTY
      .in_last(),  // there is no framing, no bank to choose and no sum of products
      .parity(),
      .term(),
      .sum_continues(),
      .sum_ends(),
      // verilator lint_on PINCONNECTEMPTY
      .*
  );

  // ---- The ROM, of 2.5n words.

  // Twiddles bring b * w to the gain of a. Each layer of the three transforms then multiplies by
  // that gain, and the two plain products by theirs: k^(4 + 3 log n) in all for K-RED.
  localparam int PSI = polymul_pkg::root(Q, N);
  localparam int PSI_INVERSE = polymul_pkg::power(PSI, -1, Q);
  localparam int GAIN_A = polymul_paper_pkg::gain_a(REDUCER);
  localparam int GAIN_PRODUCT = polymul_paper_pkg::gain_product(REDUCER);
  localparam int ONE = GAIN_A * polymul_pkg::power(GAIN_PRODUCT, -1, Q) % Q;
  localparam int TOTAL_GAIN =
      polymul_pkg::power(GAIN_A, 3 * LAYERS, Q) * polymul_pkg::power(GAIN_PRODUCT, 2, Q) % Q * N;

  // 2n words and n/2, apart: as one odd-sized memory, they get a slow multiplexer on its output.
  logic [LAYERS:0] rom_address;
  logic [13:0] constant, inverse_twiddle;
  always_ff @(posedge clk) rom_address <= {phase.unload, entry};

  polymul_rom #(
      .Q(Q),
      .ENTRY_BITS(LAYERS),
      .COUNT(2),
      .TABLES({
        polymul_pkg::natural_table(polymul_pkg::power(TOTAL_GAIN, -1, Q), PSI_INVERSE),
        polymul_pkg::reversed_table(ONE, PSI)  // includes the twist, so nothing is pre-scaled
      })
  ) u_twiddles_and_scales (
      .clk,
      .address(rom_address),
      .word(constant)
  );

  polymul_rom #(
      .Q(Q),
      .ENTRY_BITS(LAYERS - 1),
      .COUNT(1),
      .TABLES(polymul_pkg::reversed_table(ONE, PSI_INVERSE * PSI_INVERSE % Q))
  ) u_inverse_twiddles (
      .clk,
      .address(rom_address[LAYERS-2:0]),
      .word(inverse_twiddle)
  );

  // ---- The memory. Both operands are loaded into RAM 0, and each one's transform starts there.

  wire layer = phase.forward || phase.inverse;
  // A layer's last index is all ones but for the stride's bit, which is bit 0 in the last layer.
  wire first_transform_ends = pass_ends && phase.forward && !operand && !index[0];

  logic side, source, target;
  logic [1:0] write;
  logic [2*ADDRESS_BITS-1:0] read_addresses, write_addresses;
  logic [2*WIDTH-1:0] read_data, write_data;

  always_ff @(posedge clk) begin
    if (phase.load) side <= 1'b0;
    else if (pass_ends) side <= !side && !first_transform_ends;
    source <= side || !(layer || phase.multiply || phase.unload);  // leaves RAM 0 to be loaded
    read_addresses <= {operand || phase.multiply, partner, operand, index};
  end

  polymul_delay #(2 * ADDRESS_BITS + 1, TO_RESULTS - 1) u_write_addresses (
      clk, {!source, read_addresses}, {target, write_addresses}
  );
  // A reset need not cancel writes: they land before the next operand's first word does.
  polymul_delay #(2, TO_RESULTS) u_write (
      clk, {layer, layer || phase.multiply || phase.load}, write
  );

  polymul_ping_pong #(WIDTH, ADDRESS_BITS) u_memory (.*);

  // ---- The butterfly. With a = 0, its sum is a plain product.

  logic multiplying, inverting, unloading, loading;
  logic [13:0] loaded;
  polymul_delay #(3, TO_WORDS) u_routing (
      clk, {phase.multiply, phase.inverse, phase.unload}, {multiplying, inverting, unloading}
  );
  polymul_delay #(1, TO_RESULTS) u_loading (clk, phase.load, loading);
  polymul_delay #(14, 1 + TO_RESULTS) u_loaded (clk, in_data, loaded);

  logic [WIDTH-1:0] a, b, w, sum, difference;
  always_ff @(posedge clk) begin
    a <= multiplying || unloading ? '0 : read_data[0+:WIDTH];
    b <= read_data[WIDTH+:WIDTH];
    w <= multiplying ? read_data[0+:WIDTH] : WIDTH'(inverting ? inverse_twiddle : constant);
  end

  polymul_paper_butterfly #(REDUCER, DEPTH, XC7_ADDERS) u_butterfly (.*);
  assign write_data = {difference, loading ? WIDTH'(loaded) : sum};

  // ---- The output. The paper leaves it unreduced; here it is brought below q.

  genvar i;
  generate
    for (i = TRIMS; i >= 0; i--) begin : g_trim
      logic [13+i:0] value;  // below 2^i q
      if (i == TRIMS) begin : g_sum
        assign value = (14 + i)'(sum);
      end else begin : g_halved
        logic [13+i:0] trimmed;
        polymul_trim #(Q << i) u_trim (g_trim[i+1].value, trimmed);
        always_ff @(posedge clk) value <= trimmed;
      end
    end
  endgenerate

  assign out_data = g_trim[0].value;
  polymul_valid_delay #(TO_RESULTS + TRIMS) u_out_valid (clk, rst, phase.unload, out_valid);
  polymul_delay #(1, TO_RESULTS + TRIMS) u_out_last (clk, pass_ends, out_last);
endmodule

`default_nettype wire
