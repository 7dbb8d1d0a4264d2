`default_nettype none

// One conditional subtraction: y = x mod MODULUS, for x < 2 * MODULUS.
module polymul_trim #(
    parameter int MODULUS = 12289  // q or 2q
) (
    input  wire  [  $clog2(MODULUS):0] x,
    output logic [$clog2(MODULUS)-1:0] y
);
  localparam int BITS = $clog2(MODULUS);

  wire [BITS:0] less = x - (BITS + 1)'(MODULUS);
  assign y = less[BITS] ? x[BITS-1:0] : less[BITS-1:0];
endmodule

`default_nettype wire
