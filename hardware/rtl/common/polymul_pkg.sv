// The rings, the arithmetic that builds tables at elaboration, and the sequencer's types.
package polymul_pkg;

  // The root of unity psi that fixes the NTT of Z_q[X]/(X^n + 1), or 0 for an unsupported ring.
  function automatic int root(input int q, input int n);
    if (q == 12289 && n == 1024) root = 7;  // NewHope1024
    else if (q == 12289 && n == 512) root = 10968;  // NewHope512
    else if (q == 7681 && n == 256) root = 62;  // Aigis-enc, AKCN-MLWE
    else if (q == 3329 && n == 256) root = 17;  // ML-KEM
    else root = 0;
  endfunction

  // Words in one residue of the NTT. Without a root of order 2n, it stops a layer short, at pairs.
  function automatic int residue_words(input int q, input int n);
    residue_words = (q - 1) % (2 * n) == 0 ? 1 : 2;
  endfunction

  function automatic int layers(input int q, input int n);
    layers = $clog2(n / residue_words(q, n));
  endfunction

  // K-RED writes q as k * 2^p + 1 with k odd. These are p and k.
  function automatic int kred_shift(input int q);
    if (q % 2 == 1) kred_shift = $clog2((q - 1) & (1 - q));
    else kred_shift = 1;  // lets elaboration get as far as refusing the ring
  endfunction

  function automatic int kred_factor(input int q);
    kred_factor = (q - 1) >> kred_shift(q);
  endfunction

  // base^exponent mod q, for a prime q < 2^15. The exponent may be negative.
  function automatic int power(input int base, input int exponent, input int q);
    int positive;
    positive = (exponent % (q - 1) + q - 1) % (q - 1);
    power = 1;
    for (int i = 14; i >= 0; i--) begin
      power = power * power % q;
      if (positive[i]) power = power * (base % q) % q;
    end
  endfunction

  // One table of polymul_rom: first * ratio^i mod q, at entry i or at i with its bits reversed.
  localparam int TABLE_BITS = 65;

  function automatic logic [TABLE_BITS-1:0] natural_table(input int first, input int ratio);
    natural_table = {1'b0, ratio, first};
  endfunction

  function automatic logic [TABLE_BITS-1:0] reversed_table(input int first, input int ratio);
    reversed_table = {1'b1, ratio, first};
  endfunction

  // What to do between loading and unloading. `forward` with `multiply` takes one term only.
  typedef struct packed {
    logic       forward;    // transform each operand
    logic       multiply;   // take operands in pairs and sum their residue-wise products
    logic       inverse;    // transform the result back
    logic [1:0] last_term;  // pairs of operands, less one
  } plan_t;

  // verilator lint_off UNUSEDPARAM
  localparam logic [4:0] PLAN_PRODUCT = 5'b111_00;  // polymul_stream has no use for it
  // verilator lint_on UNUSEDPARAM

  // One-hot, in the order in which the phases run.
  typedef struct packed {
    logic load;
    logic forward;
    logic multiply;
    logic fold;  // for residues of two words: replaces X^2 by its value
    logic inverse;
    logic unload;
  } phase_t;

endpackage
