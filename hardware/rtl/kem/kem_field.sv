`default_nettype none

// What one field of bits stands for, as a small signed number.
//
// A compressed y becomes z, the low BITS bits of y * q. Decompress(y) is (y * q - z) / 2^BITS,
// which is -z / 2^BITS mod q, and the back's constant supplies that factor. Reading z as signed
// rounds to the nearest; reading it as negative gives AKCN-MLWE's Lift.
module kem_field #(
    parameter int Q = 3329,
    parameter int KIND = kem_pkg::EXACT,
    parameter int BITS = 12
) (
    // verilator lint_off UNUSEDSIGNAL
    input wire [BITS-1:0] field,  // AKCN-MLWE's candidates use 13 bits of 16
    // verilator lint_on UNUSEDSIGNAL
    output logic [$clog2(Q):0] value
);
  localparam int Q_BITS = $clog2(Q);
  localparam int P = polymul_pkg::kred_shift(Q);

  function automatic logic [4:0] ones(input logic [7:0] bits);
    ones = '0;
    for (int i = 0; i < 8; i++) ones = kem_pkg::small_sum(ones, 5'(bits[i]));
  endfunction

  generate
    if (KIND == kem_pkg::EXACT) begin : g_exact
      assign value = {1'b0, field[Q_BITS-1:0]};
    end else if (KIND == kem_pkg::BINOMIAL) begin : g_binomial
      localparam int ETA = BITS / 2;
      wire [4:0] difference = kem_pkg::small_multiple(
          ones(8'(field[ETA-1:0])), '1, ones(8'(field[BITS-1:ETA]))
      );
      assign value = {{(Q_BITS - 4) {difference[4]}}, difference};
    end else begin : g_compressed
      // As q = k * 2^p + 1, the low p bits of y * q are those of y.
      wire [P+4:0] y = (P + 5)'(field);
      wire [4:0] high = kem_pkg::small_multiple(y[P+:5], 5'(polymul_pkg::kred_factor(Q)), y[4:0]);
      wire [BITS-1:0] z = BITS'({high, y[P-1:0]});
      assign value = {{(Q_BITS + 1 - BITS) {KIND == kem_pkg::LIFTED || z[BITS-1]}}, z};
    end
  endgenerate
endmodule

`default_nettype wire
