// What the paper's design needs to know about each reducer and each pipeline depth.
package polymul_paper_pkg;

  localparam int Q = 12289;

  typedef logic [8*10-1:0] name_t;  // a string of up to ten characters
  localparam name_t KRED = "kred";
  localparam name_t ADPS = "adps";
  localparam name_t MONTGOMERY = "montgomery";
  // verilator lint_off UNUSEDPARAM
  localparam name_t BARRETT = "barrett";  // these are tested last, so few builds read them
  localparam name_t DIVISION = "division";
  // verilator lint_on UNUSEDPARAM

  function automatic int word_bits(input name_t reducer);
    word_bits = reducer == KRED ? 16 : 14;
  endfunction

  // A butterfly gives gain_a * a +- gain_product * b * w modulo q.
  function automatic int gain_a(input name_t reducer);
    gain_a = reducer == KRED ? 3 : 1;
  endfunction

  function automatic int gain_product(input name_t reducer);
    if (reducer == KRED) gain_product = 9;
    else if (reducer == ADPS) gain_product = polymul_pkg::power(2, -18, Q);
    else if (reducer == MONTGOMERY) gain_product = polymul_pkg::power(2, -14, Q);
    else gain_product = 1;
  endfunction

  // Conditional subtractions that bring the sum below q, when a is 0.
  function automatic int final_trims(input name_t reducer);
    final_trims = reducer == KRED ? 2 : reducer == ADPS ? 1 : 0;
  endfunction

  // Of a butterfly's 3, 5 or 8 registers, 1, 2 or 3 are in the multiplier.
  function automatic int multiplier_cycles(input int depth);
    multiplier_cycles = depth == 3 ? 1 : depth == 5 ? 2 : 3;
  endfunction

  // The logic after it can be cut at places 1 to 5. This counts the registers at `first` to `last`.
  function automatic int cuts(input int depth, input int first, input int last);
    logic [5:1] used;
    used = depth == 3 ? 5'b10100 : depth == 5 ? 5'b11010 : 5'b11111;
    cuts = 0;
    for (int place = first; place <= last; place++) if (used[place]) cuts = cuts + 1;
  endfunction

  function automatic int cut(input int depth, input int place);
    cut = cuts(depth, place, place);
  endfunction

endpackage
