`default_nettype none

// The Keccak-f[1600] state (FIPS 202), which does a round a cycle. Its first 21 lanes, the largest
// rate, also form a shift register: lane 0 goes out as lane 20 comes in.
module kem_keccak (
    input wire clk,
    input wire clear,
    input wire enable,
    input wire permute,  // with `enable`: a round, not a shift
    input wire [6:0] round_constant,  // its bits 2^j - 1; the others are 0
    input wire [63:0] in,
    output logic [63:0] out
);
  localparam int RING = 21;

  // Algorithm 2: how far rho rotates lane (x, y).
  function automatic int rotation(input int x, input int y);
    int at_x, at_y, next_y;
    rotation = 0;
    at_x = 1;
    at_y = 0;
    for (int t = 0; t < 24; t++) begin
      if (at_x == x && at_y == y) rotation = (t + 1) * (t + 2) / 2 % 64;
      next_y = (2 * at_x + 3 * at_y) % 5;
      at_x = at_y;
      at_y = next_y;
    end
  endfunction

  // Lane (x, y) is at x + 5y.
  wire [63:0] state[25], parity[5], moved[25];
  logic [63:0] iota;
  assign out = state[0];

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = round_constant[j];
  end

  genvar i;
  generate
    for (i = 0; i < 5; i++) begin : g_column
      kem_xor #(5) u_parity (
          {state[i], state[i+5], state[i+10], state[i+15], state[i+20]}, parity[i]
      );
    end

    for (i = 0; i < 25; i++) begin : g_lane
      localparam int X = i % 5, Y = i / 5, RHO = rotation(X, Y);

      wire [63:0] right = parity[(X+1)%5];
      wire [63:0] theta;
      kem_xor #(3) u_theta ({state[i], parity[(X+4)%5], right[62:0], right[63]}, theta);
      assign moved[Y+5*((2*X+3*Y)%5)] = theta << RHO | theta >> (64 - RHO) % 64;

      wire [63:0] chi = moved[i] ^ ~moved[(X+1)%5+5*Y] & moved[(X+2)%5+5*Y];
      wire [63:0] shifted = i == RING - 1 ? in : state[(i+1)%RING];
      logic [63:0] lane;
      assign state[i] = lane;
      always_ff @(posedge clk)
        if (clear) lane <= '0;
        else if (enable && (permute || i < RING))
          lane <= permute || i >= RING ? chi ^ (i == 0 ? iota : '0) : shifted;
    end
  endgenerate
endmodule

`default_nettype wire
