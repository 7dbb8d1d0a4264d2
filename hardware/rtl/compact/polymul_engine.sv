`default_nettype none

// The data path of `compact` and `stream`: one butterfly working in place on two RAM banks.
//
// Word i of an operand is in row {term, i} of the bank named by the parity of i's residue number
// and the operand's. So the two words of a butterfly, and the two factors of a product, are always
// in different banks. Every operation, loading included, takes the same path and the same time:
//
//   phase      u        b        w         result
//   load       input    0                  to index
//   forward    index    partner  twiddle   sum to index, difference to partner
//   multiply   0        partner  index     likewise, summed over the terms, in term 0's rows
//   fold       index    partner  root      likewise: a0 b0 + root * a1 b1
//   inverse    partner  index    twiddle   likewise
//   unload     0        index    scale     to the output
//
// The inverse needs no table of its own. Taking u from the partner reverses the order of the
// residues, which replaces each root by its inverse; the scales undo the twist that this leaves.
module polymul_engine #(
    parameter int Q = 12289,  // the modulus
    parameter int N = 1024,  // words in a polynomial
    parameter bit ANY_PLAN = 0,  // otherwise `plan` must be PLAN_PRODUCT
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input wire clk,
    input wire rst,
    input wire polymul_pkg::plan_t plan,

    input  wire                  in_valid,
    output logic                 in_ready,
    output logic                 in_last,   // the word awaited is the last of the last operand
    input  wire  [$clog2(Q)-1:0] in_data,

    input  wire                  out_room,      // unloading pauses while this is low
    output logic                 out_promised,  // one more word has entered the pipeline
    output logic                 out_valid,
    output logic                 out_last,
    output logic [$clog2(Q)-1:0] out_data
);
  localparam int Q_BITS = $clog2(Q);
  localparam int INDEX_BITS = $clog2(N);
  localparam int RESIDUE = polymul_pkg::residue_words(Q, N);
  localparam int TERMS = ANY_PLAN ? polymul_bounds_pkg::MAX_TERMS : 1;
  localparam int ROW_BITS = $clog2(TERMS * N);
  localparam longint WORD_BOUND = polymul_bounds_pkg::word(Q, N, TERMS);
  localparam longint SCALED_BOUND = polymul_bounds_pkg::scaled(Q, WORD_BOUND);
  localparam int WIDTH = polymul_bounds_pkg::signed_bits(WORD_BOUND);
  localparam bit ACCUMULATOR = TERMS * RESIDUE > 1;

  // Cycles from the sequencer's operation to the banks' words, and to the butterfly's results.
  localparam int TO_WORDS = 3;
  localparam int TO_RESULTS = TO_WORDS + 1 + (ACCUMULATOR ? 9 : 8);

  generate
    if (polymul_pkg::root(Q, N) == 0) begin : g_unsupported
      $error("unsupported ring: Q/N must be 3329/256, 7681/256, 12289/512 or 12289/1024");
    end else if (WIDTH > 18 || SCALED_BOUND >= 64'(Q)) begin : g_too_wide
      $error("words must fit 18 bits, and a scaled word must lie in (-q, q)");
    end
  endgenerate

  // ---- Addresses and constants.

  polymul_pkg::phase_t phase;
  logic [1:0] term;
  logic [INDEX_BITS-1:0] index, partner;
  logic [polymul_pkg::layers(Q, N)-1:0] entry;
  logic home;  // the bank of `index`
  logic sum_continues, sum_ends, pass_ends;

  polymul_sequencer #(
      .N(N),
      .RESIDUE(RESIDUE),
      .SUMS(ANY_PLAN)
  ) u_sequencer (
      .parity (home),
      // verilator lint_off PINCONNECTEMPTY
      .operand(),  // `parity` includes it
      // verilator lint_on PINCONNECTEMPTY
      .*
  );

  logic signed [Q_BITS-1:0] constant;
  polymul_constants #(Q, N, ANY_PLAN) u_constants (
      .fold(phase.fold),
      .unload(phase.unload),
      .multiplied(plan.multiply),
      .inverted(plan.inverse),
      .*
  );

  // ---- The banks.

  wire write_both = phase.forward || phase.fold || phase.inverse || phase.multiply && sum_ends;

  logic [1:0] read_term, write_term;
  always_ff @(posedge clk) read_term <= term;
  polymul_delay #(2, TO_RESULTS) u_write_term (clk, phase.load ? term : 2'd0, write_term);

  logic [2*WIDTH-1:0] words, results;  // bank 0's in the lower half

  genvar i;
  generate
    for (i = 0; i < 2; i++) begin : g_bank
      wire is_home = home == 1'(i);
      logic [INDEX_BITS-1:0] read_index, write_index;
      logic write;

      always_ff @(posedge clk) read_index <= is_home ? index : partner;
      polymul_delay #(INDEX_BITS, TO_RESULTS - 1) u_write_index (clk, read_index, write_index);
      // A reset need not cancel writes: they land before the next operand's first word does.
      polymul_delay #(1, TO_RESULTS) u_write (clk, write_both || phase.load && is_home, write);

      polymul_bank #(WIDTH, ROW_BITS) u_bank (
          .clk,
          .read_address(ROW_BITS'({read_term, read_index})),
          .read_data(words[i*WIDTH+:WIDTH]),
          .write,
          .write_address(ROW_BITS'({write_term, write_index})),
          .write_data(results[i*WIDTH+:WIDTH])
      );
    end
  endgenerate

  // ---- The butterfly.

  logic [Q_BITS-1:0] loaded;
  logic loading, multiplying, no_u, u_bank, exchange, accumulate;

  polymul_delay #(Q_BITS, 1 + TO_WORDS) u_loaded (clk, in_data, loaded);
  polymul_delay #(1, TO_WORDS) u_loading (clk, phase.load, loading);
  polymul_delay #(1, TO_WORDS) u_multiplying (clk, phase.multiply, multiplying);
  polymul_delay #(1, TO_WORDS) u_no_u (clk, phase.multiply || phase.unload, no_u);
  polymul_delay #(1, TO_WORDS) u_u_bank (clk, home ^ (phase.inverse || phase.unload), u_bank);
  // A word that is unloaded always leaves on bank 0's side.
  polymul_delay #(1, TO_WORDS + 1) u_exchange (clk, home && !phase.unload, exchange);
  polymul_delay #(1, TO_WORDS + 1) u_accumulate (clk, sum_continues, accumulate);

  wire signed [WIDTH-1:0] u_word = u_bank ? words[WIDTH+:WIDTH] : words[0+:WIDTH];
  wire signed [WIDTH-1:0] b_word = u_bank ? words[0+:WIDTH] : words[WIDTH+:WIDTH];
  logic signed [WIDTH-1:0] u, b, w;

  always_ff @(posedge clk) begin
    u <= no_u ? '0 : loading ? WIDTH'(loaded) : u_word;
    b <= loading ? '0 : b_word;
    w <= multiplying ? u_word : WIDTH'(constant);
  end

  polymul_butterfly #(
      .Q(Q),
      .WIDTH(WIDTH),
      .BOUND(polymul_bounds_pkg::product(Q, N, TERMS)),
      .ACCUMULATOR(ACCUMULATOR),
      .XC7_ADDERS(XC7_ADDERS)
  ) u_butterfly (
      .out0(results[0+:WIDTH]),
      .out1(results[WIDTH+:WIDTH]),
      .*
  );

  // ---- The output: from (-q, q) to [0, q).

  wire negative = results[WIDTH-1];
  always_ff @(posedge clk) out_data <= results[Q_BITS-1:0] + (negative ? Q_BITS'(Q) : '0);

  assign out_promised = phase.unload;
  polymul_valid_delay #(TO_RESULTS + 1) u_out_valid (clk, rst, phase.unload, out_valid);
  polymul_delay #(1, TO_RESULTS + 1) u_out_last (clk, pass_ends, out_last);
endmodule

`default_nettype wire
