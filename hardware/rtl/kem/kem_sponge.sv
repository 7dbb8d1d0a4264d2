`default_nettype none

// The sponge, a lane at a time. Two cycles after a `step`, `out` is the rate's next lane, and `in`
// replaces it. After the rate's last lane the sponge turns its ring the rest of the way, for which
// `in` must equal `out`, and permutes. Every block so takes 21 + 24 cycles, whatever the rate.
module kem_sponge (
    input wire clk,
    input wire clear,
    input wire [1:0] hash,
    input wire permutes,  // if not, the ring only turns; `hash` must then be SHAKE128
    input wire step,
    output logic busy,  // no `step` is allowed
    output logic at_last,  // the next step is the rate's last
    input wire [63:0] in,
    output logic [63:0] out
);
  // Algorithm 5 of FIPS 202: seven bits for each round, from one LFSR.
  function automatic logic [32*8-1:0] round_constants(input int rounds);
    logic [7:0] lfsr;
    lfsr = 8'h01;
    round_constants = '0;
    for (int t = 0; t < 7 * rounds; t++) begin
      round_constants[t/7*8+t%7] = lfsr[0];
      lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
  endfunction
  localparam logic [32*8-1:0] ROUND_CONSTANTS = round_constants(24);

  logic permuting;
  logic [4:0] position;  // the lane, or the round
  wire moves = step || busy;
  wire wraps = position == (permuting ? 5'd23 : 5'd20);
  assign at_last = position == (hash == kem_pkg::SHAKE128 ? 5'd20 :
                                hash == kem_pkg::SHA3_512 ? 5'd8 : 5'd16);

  always_ff @(posedge clk)
    if (clear) {busy, permuting, position} <= '0;
    else if (moves) begin
      position <= wraps ? '0 : position + 1'b1;
      if (wraps) {busy, permuting} <= {2{!permuting && (permutes || busy)}};
      else if (at_last) busy <= 1'b1;
    end

  logic late_clear, enable, permute;
  logic [6:0] round_constant;
  polymul_delay #(10, 2) u_controls (
      clk,
      {clear, moves, permuting, ROUND_CONSTANTS[{position, 3'd0}+:7]},
      {late_clear, enable, permute, round_constant}
  );
  kem_keccak u_keccak (clk, late_clear, enable, permute, round_constant, in, out);
endmodule

`default_nettype wire
