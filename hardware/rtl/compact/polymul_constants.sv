`default_nettype none

// The engine's tables, and which one each phase reads. A read takes three cycles.
//
// Every constant is divided by k^2, which the reducer puts back. The product of two residues has no
// constant to do that, so its k^2 is removed as the result is unloaded.
module polymul_constants #(
    parameter int Q = 12289,  // the modulus
    parameter int N = 1024,  // words in a polynomial
    parameter bit ANY_PLAN = 0  // otherwise only the tables of a whole product are built
) (
    input wire clk,
    input wire fold,  // the phase, if it is one of these two
    input wire unload,
    input wire multiplied,  // what has been done to the result
    input wire inverted,
    input wire [polymul_pkg::layers(Q, N)-1:0] entry,
    output logic signed [$clog2(Q)-1:0] constant
);
  localparam int LAYERS = polymul_pkg::layers(Q, N);
  localparam int RESIDUE = polymul_pkg::residue_words(Q, N);
  localparam int PSI = polymul_pkg::root(Q, N);
  localparam int ONE = polymul_pkg::power(polymul_pkg::kred_factor(Q), -2, Q);
  localparam int ONE_OVER_SIZE = ONE * polymul_pkg::power(2, -LAYERS, Q) % Q;

  localparam int TWIDDLES = 0;  // psi^brv(i); entry 0 is 1, and also unloads a forward transform
  localparam int PRODUCT_SCALES = 1;  // psi^i / (2^layers k^2)
  localparam int FOLD_ROOTS = 2;  // -psi^(2 brv(i) + 1), only for residues of two words
  localparam int INVERSE_SCALES = RESIDUE + 1;  // psi^i / 2^layers
  localparam int SUM_SCALE = RESIDUE + 2;  // 1 / k^2
  localparam int COUNT = 1 + (ANY_PLAN ? SUM_SCALE : RESIDUE);

  localparam int BITS = polymul_pkg::TABLE_BITS;
  localparam logic [2*BITS-1:0] WHOLE = {
    polymul_pkg::natural_table(ONE_OVER_SIZE * ONE % Q, PSI), polymul_pkg::reversed_table(ONE, PSI)
  };
  localparam logic [BITS-1:0] FOLD =
      polymul_pkg::reversed_table((Q - PSI) * ONE % Q, PSI * PSI % Q);
  localparam logic [2*BITS-1:0] PARTIAL = {
    polymul_pkg::natural_table(ONE * ONE % Q, 1), polymul_pkg::natural_table(ONE_OVER_SIZE, PSI)
  };
  localparam logic [5*BITS-1:0] TABLES =
      RESIDUE == 2 ? {PARTIAL, FOLD, WHOLE} : {BITS'(0), PARTIAL, WHOLE};

  localparam int SELECT_BITS = $clog2(COUNT);
  logic [SELECT_BITS-1:0] selected;
  always_comb
    if (fold) selected = SELECT_BITS'(FOLD_ROOTS);
    else if (!unload) selected = SELECT_BITS'(TWIDDLES);
    else if (inverted) selected = SELECT_BITS'(multiplied ? PRODUCT_SCALES : INVERSE_SCALES);
    else selected = SELECT_BITS'(multiplied ? SUM_SCALE : TWIDDLES);

  logic [SELECT_BITS+LAYERS-1:0] address;
  always_ff @(posedge clk) address <= {selected, entry};

  polymul_rom #(
      .Q(Q),
      .ENTRY_BITS(LAYERS),
      .COUNT(COUNT),
      .CENTRED(1'b1),
      .TABLES(TABLES[COUNT*BITS-1:0])
  ) u_rom (
      .clk,
      .address,
      .word(constant)
  );
endmodule

`default_nettype wire
