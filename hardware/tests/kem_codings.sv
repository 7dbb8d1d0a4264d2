// Compression and decompression in the KEM core, on every input, against FIPS 203's definitions.
module kem_codings;
  parameter int Q = 3329;
  localparam int BITS = $clog2(Q), CODINGS = kem_programs_pkg::codings(Q);

  logic clk = 0, exact;
  logic signed [BITS:0] reduced;
  wire [BITS-1:0] field;
  kem_compressor #(Q) u_compressor (.*);

  function automatic int residue(input int x);
    residue = (x % Q + Q) % Q;
  endfunction

  // Both values between -q and q that the butterfly may give for x times `factor`.
  task automatic check_field(input int x, input int factor, input int d, input int expected);
    for (int r = residue(x * factor); r > -Q; r -= Q) begin
      reduced = r;
      repeat (6) #1 clk = !clk;
      #1 if (field % (1 << d) !== expected) $fatal(1, "x = %0d, d = %0d gives %0d", x, d, field);
    end
  endtask

  genvar c;
  int checked = 0;
  for (c = 0; c < CODINGS; c++) begin : g_coding
    localparam int KIND = kem_programs_pkg::coding_kind(Q, c);
    localparam int D = kem_programs_pkg::coding_bits(Q, c);
    logic [D-1:0] y;
    wire signed [BITS:0] z;
    kem_field #(Q, KIND, D) u_field (y, z);

    int expected;
    initial begin
      wait (checked == c);
      exact = c == 0;
      for (int x = 0; x < Q; x++)
        if (exact) check_field(x, 1, D, x);
        else if (KIND == kem_pkg::ROUNDED)
          check_field(x, -(1 << D), D, ((x << D) + Q / 2) / Q % (1 << D));

      // Decompress(y) or Lift(y) must be -z / 2^D.
      if (KIND == kem_pkg::ROUNDED || KIND == kem_pkg::LIFTED)
        for (int i = 0; i < 1 << D; i++) begin
          y = i;
          expected = KIND == kem_pkg::LIFTED ? (i * Q >> D) + 1 : i * Q + (1 << D - 1) >> D;
          #1 if (residue((expected << D) + z) !== 0) $fatal(1, "y = %0d, d = %0d", i, D);
        end
      checked++;
    end
  end

  initial wait (checked == CODINGS) $display("all codings passed");
endmodule
