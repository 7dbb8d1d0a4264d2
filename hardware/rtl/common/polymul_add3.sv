`default_nettype none

// The three-input adder: sum = x +- y +- z mod 2^WIDTH.
//
// With XC7 it takes one LUT a bit, built from the primitives of Xilinx's 7 series. Each LUT6_2 is a
// full adder on one bit of x, y and z. Its O5 is the carry, which goes up one bit and no further.
// Its O6 is the parity with the carry from below added, and a CARRY4 chain finishes that addition.
module polymul_add3 #(
    parameter int WIDTH = 16,  // bits in a word
    parameter bit SUBTRACT_Y = 0,
    parameter bit SUBTRACT_Z = 0,
    parameter bit XC7 = 0  // otherwise the synthesis tool builds it
) (
    input  wire  [WIDTH-1:0] x,
    input  wire  [WIDTH-1:0] y,
    input  wire  [WIDTH-1:0] z,
    output logic [WIDTH-1:0] sum
);
  genvar i;
  generate
    if (XC7) begin : g_xc7
      // Truth tables over {I3, I2, I1, I0}. As -y = ~y + 1, a subtraction inverts an input here
      // and sets one of the two carries into bit 0: the LUTs' for y, and the chain's for z.
      localparam logic [15:0] X = 16'hAAAA;
      localparam logic [15:0] Y = 16'hCCCC ^ {16{SUBTRACT_Y}};
      localparam logic [15:0] Z = 16'hF0F0 ^ {16{SUBTRACT_Z}};
      localparam logic [15:0] CARRY_IN = 16'hFF00;
      localparam logic [15:0] O5 = X & Y | X & Z | Y & Z;
      localparam logic [15:0] O6 = X ^ Y ^ Z ^ CARRY_IN;
      localparam int SLICES = (WIDTH + 3) / 4;

      // verilator lint_off UNUSEDSIGNAL
      wire [WIDTH:0] carry;  // the top carries are lost, as are the last slice's spare bits
      wire [4*SLICES:0] chain;
      wire [4*SLICES-1:0] total;
      // verilator lint_on UNUSEDSIGNAL
      wire [WIDTH-1:0] parity;
      wire [4*SLICES-1:0] select = (4 * SLICES)'(parity), data = (4 * SLICES)'(carry[WIDTH-1:0]);

      assign carry[0] = SUBTRACT_Y;
      assign chain[0] = 1'b0;
      assign sum = total[WIDTH-1:0];

      for (i = 0; i < WIDTH; i++) begin : g_bit
        LUT6_2 #(
            .INIT({O6, O6, O5, O5})
        ) u_lut (
            .I0(x[i]),
            .I1(y[i]),
            .I2(z[i]),
            .I3(carry[i]),
            .I4(1'b1),
            .I5(1'b1),  // parts the two tables
            .O5(carry[i+1]),
            .O6(parity[i])
        );
      end

      for (i = 0; i < SLICES; i++) begin : g_slice
        CARRY4 u_carry (
            .CYINIT(i == 0 && SUBTRACT_Z),
            .CI(chain[4*i]),
            .S(select[4*i+:4]),
            .DI(data[4*i+:4]),
            .O(total[4*i+:4]),
            .CO(chain[4*i+1+:4])
        );
      end
    end else begin : g_neutral
      wire [WIDTH-1:0] partial = SUBTRACT_Y ? x - y : x + y;
      assign sum = SUBTRACT_Z ? partial - z : partial + z;
    end
  endgenerate
endmodule

`default_nettype wire
