`default_nettype none

// The schedule of every design: one operation a cycle, with no gap between layers or phases.
//
// A pass visits each word (load, multiply, unload) or each pair of words a stride apart (a layer).
// The inverse transform is the forward one's loop on bit-reversed indices, so no word is ever moved
// to reorder it. Nothing here sees a coefficient, so the timing cannot depend on one.
//
// There is no interlock. For n >= 256, a word is read more than 20 operations after the one that
// produced it (the least is from the inverse to unloading), and every data path is shorter.
module polymul_sequencer #(
    parameter int N = 1024,  // words in a polynomial
    parameter int RESIDUE = 1,  // words in a residue of the NTT: 1 or 2
    parameter bit SUMS = 0  // whether plan.last_term may be above 0
) (
    input wire clk,
    input wire rst,
    input wire polymul_pkg::plan_t plan,  // steady from the second word in to the last word out

    input  wire  in_valid,
    output logic in_ready,
    output logic in_last,   // the word awaited is the last of the last operand
    input  wire  out_room,  // unloading pauses while this is low

    // The operation, a cycle after the handshake above. All of `phase` is low if there is none.
    output polymul_pkg::phase_t phase,
    output logic [1:0] term,  // which pair of operands
    output logic operand,  // which of the pair
    output logic [$clog2(N)-1:0] index,  // the butterfly's first word, or the first factor
    output logic [$clog2(N)-1:0] partner,  // its second word, or the second factor
    output logic parity,  // of `operand` and the number of the residue that `index` is in
    output logic [$clog2(N/RESIDUE)-1:0] entry,  // in this phase's table of constants
    output logic sum_continues,  // this product adds to the one before
    output logic sum_ends,  // no product adds to this one
    output logic pass_ends
);
  localparam int BITS = $clog2(N);
  localparam int LAYERS = $clog2(N / RESIDUE);
  localparam int LOW = BITS - LAYERS;  // index bits that count within a residue

  // ---- The loops.

  polymul_pkg::phase_t now, next;
  logic [BITS-1:0] stride;  // one-hot in a layer or the fold, else zero
  logic [BITS-1:0] count;  // skips the stride's bit, which is low only as a block begins
  logic first, last;  // operation of the pass
  logic [1:0] this_term;
  logic this_operand;
  logic half;  // with count[0], which of the four products of two two-word residues

  wire [BITS-1:0] filled = count | stride;
  wire last_but_one = &filled[BITS-1:2] && (stride[0] ? !count[1] : filled[1] && !count[0]);
  wire last_term = !SUMS || this_term == plan.last_term;
  wire last_operand = this_operand || !plan.multiply;
  wire more_layers = (now.forward || now.inverse) && !stride[LOW];

  wire issue = now.load ? in_valid : !now.unload || out_room;
  wire advance = issue && (!now.multiply || last_term && (RESIDUE == 1 || half));
  wire pass_done = advance && last;

  // The phase of the next pass.
  wire loaded = now.load && last_operand && last_term;
  wire transformed = now.forward && !more_layers && last_operand || loaded && !plan.forward;
  wire multiplied = (RESIDUE == 1 ? now.multiply : now.fold) || transformed && !plan.multiply;
  assign next.load = now.unload || now.load && !loaded;
  assign next.forward = plan.forward && (loaded || now.forward && !transformed);
  assign next.multiply = transformed && plan.multiply;
  assign next.fold = RESIDUE == 2 && now.multiply;
  assign next.inverse = multiplied && plan.inverse || now.inverse && more_layers;
  assign next.unload = multiplied && !plan.inverse || now.inverse && !more_layers;

  always_ff @(posedge clk) begin
    if (advance) begin
      count <= filled + 1'b1;
      first <= last;
      last  <= last_but_one;
    end
    if (pass_done) begin
      now <= next;
      stride <= {(next.forward || next.inverse) && !more_layers, stride[BITS-1:1]};
      if (RESIDUE == 2) stride[0] <= next.fold;
      if ((now.load || now.forward) && !more_layers) this_operand <= !last_operand;
    end
    // Terms are the outermost loop of loading and the innermost of multiplying.
    if (now.multiply || now.load && pass_done && last_operand)
      this_term <= last_term ? '0 : this_term + 1'b1;
    if (now.multiply && last_term) half <= !half;

    if (rst) begin
      now <= '0;
      now.load <= 1'b1;
      {stride, count, last, this_term, this_operand, half} <= '0;
      first <= 1'b1;
    end
  end

  assign in_ready = now.load;
  assign in_last  = loaded && last;

  // ---- The operation.

  // Two-word residues multiply in the order a1 b1, a0 b1 + a1 b0, a0 b0. The sums replace term 0's
  // words, whose last read comes at most 8 operations later: before the pipeline has written them.
  wire cross_first = RESIDUE == 2 && !count[0] && half;
  wire cross_second = RESIDUE == 2 && count[0] && !half;

  // Each block of a layer has its own constant, and so has each residue that is folded or unloaded.
  // The forward layers run through one table from entry 1; other passes start at entry 0. A result
  // that stays in the NTT domain is scaled by a single constant.
  wire restart = first && (!now.forward || stride[BITS-1]) || now.unload && !plan.inverse;
  wire block_begins = (count & stride) == '0 && !(RESIDUE == 2 && now.unload && count[0]);

  logic [BITS-1:0] held_count, held_stride;

  always_ff @(posedge clk) begin
    phase <= issue && !rst ? now : '0;
    {term, operand} <= {this_term, this_operand};
    {held_count, held_stride} <= {count, stride};
    parity <= this_operand ^ (^((count & ~stride) >> LOW));
    sum_continues <= now.multiply && (this_term != '0 || cross_second);
    sum_ends <= last_term && !cross_first;
    pass_ends <= pass_done;
    if (restart) entry <= LAYERS'(now.forward);
    else if (issue && block_begins) entry <= entry + 1'b1;
  end

  wire [BITS-1:0] lower = held_count & ~held_stride;
  wire [BITS-1:0] upper = held_count | held_stride;

  genvar i;
  generate
    for (i = 0; i < BITS; i++) begin : g_index
      if (i < LOW) begin : g_within_residue
        logic held_half;
        always_ff @(posedge clk) held_half <= half;
        assign index[i]   = phase.multiply ? !held_half : lower[i];
        assign partner[i] = phase.multiply ? !held_count[i] : upper[i];
      end else begin : g_residue
        assign index[i]   = phase.inverse ? lower[BITS-1+LOW-i] : lower[i];
        assign partner[i] = phase.inverse ? upper[BITS-1+LOW-i] : upper[i];
      end
    end
  endgenerate
endmodule

`default_nettype wire
