`default_nettype none

// The XOR of up to six lanes. Kept whole, it is one LUT a bit; merged into the logic around it,
// Yosys makes the Keccak round a tenth larger.
(* keep_hierarchy *)
module kem_xor #(
    parameter int LANES = 2
) (
    input  wire  [64*LANES-1:0] lanes,
    output logic [        63:0] sum
);
  always_comb begin
    sum = '0;
    for (int i = 0; i < LANES; i++) sum = sum ^ lanes[64*i+:64];
  end
endmodule

`default_nettype wire
