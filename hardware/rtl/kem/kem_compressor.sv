`default_nettype none

// Turns a reduced coefficient into its field, with no divider. Three cycles.
//
// For Compress, the butterfly has multiplied x by -2^d. If y is the rounded quotient of x * 2^d by
// q, that product, once centred, is r = y * q - x * 2^d. So y = r / q mod 2^d. As q = k * 2^p + 1
// with 2p >= d, dividing by q is multiplying by 1 - k * 2^p. The field is the low d bits.
module kem_compressor #(
    parameter int Q = 3329
) (
    input wire clk,
    input wire exact,  // give the coefficient itself, in [0, q)
    input wire signed [$clog2(Q):0] reduced,  // between -q and q
    output logic [$clog2(Q)-1:0] field
);
  localparam int BITS = $clog2(Q), P = polymul_pkg::kred_shift(Q);
  localparam logic signed [BITS:0] HALF = (BITS + 1)'(Q / 2);

  logic too_low, too_high;
  logic [BITS-1:0] held, r;
  wire [4:0] high = kem_pkg::small_multiple(
      5'(r[BITS-1:P]), 5'(-polymul_pkg::kred_factor(Q)), exact ? '0 : r[4:0]
  );

  always_ff @(posedge clk) begin
    too_low <= exact ? reduced[BITS] : reduced < -HALF;
    too_high <= !exact && reduced > HALF;
    held <= reduced[BITS-1:0];
    r <= held + (BITS'(Q) & {BITS{too_low}} | BITS'(-Q) & {BITS{too_high}});
    field <= BITS'({high, r[P-1:0]});
  end
endmodule

`default_nettype wire
