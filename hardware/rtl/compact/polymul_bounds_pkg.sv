// Worst-case magnitudes in polymul_engine, from which every width follows. Random operands come
// nowhere near them, so a register that is too narrow would pass random tests.
package polymul_bounds_pkg;
  // verilator lint_off UNUSEDPARAM
  localparam int MAX_TERMS = 4;  // products in one sum; the KEM core has bounds of its own
  // verilator lint_on UNUSEDPARAM
  function automatic longint larger(input longint a, input longint b);
    larger = a > b ? a : b;
  endfunction

  // Bits of a signed word that holds -bound to bound.
  function automatic int signed_bits(input longint bound);
    signed_bits = $clog2(bound + 1) + 1;
  endfunction

  // After one K-RED step on a value within `bound`.
  function automatic longint stepped(input int q, input longint bound);
    longint half_digit;
    half_digit = 64'd1 << (polymul_pkg::kred_shift(q) - 1);
    stepped = 64'(q) / 2 + (bound + half_digit) / (2 * half_digit);
  endfunction

  function automatic longint reduced(input int q, input longint bound);
    reduced = stepped(q, stepped(q, bound));
  endfunction

  function automatic int stepped_bits(input int q, input longint bound);
    stepped_bits = signed_bits(stepped(q, bound));
  endfunction

  function automatic int reduced_bits(input int q, input longint bound);
    reduced_bits = signed_bits(reduced(q, bound));
  endfunction

  // After multiplying by a centred constant and reducing.
  function automatic longint scaled(input int q, input longint bound);
    scaled = reduced(q, bound * (64'(q) / 2));
  endfunction

  // After a whole transform, either way.
  function automatic longint transformed(input int q, input int n, input longint bound);
    transformed = bound;
    for (int i = 0; i < polymul_pkg::layers(q, n); i++)
      transformed = transformed + scaled(q, transformed);
  endfunction

  // A factor of a whole product.
  function automatic longint factor(input int q, input int n);
    factor = transformed(q, n, 64'(q) - 1);
  endfunction

  // What enters the inverse: one product of transformed words, or `terms` of words below q.
  function automatic longint summed(input int q, input int n, input int terms);
    summed = larger(reduced(q, factor(q, n) * factor(q, n)),
                    64'(terms) * reduced(q, (64'(q) - 1) * (64'(q) - 1)));
    if (polymul_pkg::residue_words(q, n) == 2) summed = summed + larger(summed, scaled(q, summed));
  endfunction

  // Any word in memory.
  function automatic longint word(input int q, input int n, input int terms);
    word = larger(factor(q, n), transformed(q, n, summed(q, n, terms)));
  endfunction

  // Any product that is reduced.
  function automatic longint product(input int q, input int n, input int terms);
    product = larger(factor(q, n) * factor(q, n), word(q, n, terms) * (64'(q) / 2));
  endfunction

endpackage
