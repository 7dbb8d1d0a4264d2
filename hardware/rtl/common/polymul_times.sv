`default_nettype none

// y = FACTOR * x mod 2^WIDTH by shifts and adds, which leaves the DSP to the butterfly's product.
module polymul_times #(
    parameter int WIDTH = 16,  // the caller extends x to this, with or without its sign
    parameter int FACTOR = 3,  // positive and below 2^16
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire  [WIDTH-1:0] x,
    output logic [WIDTH-1:0] y
);
  // The non-adjacent form, FACTOR = PLUS - MINUS, has the fewest non-zero digits.
  localparam int PLUS = (3 * FACTOR & ~FACTOR) >> 1;
  localparam int MINUS = (~(3 * FACTOR) & FACTOR) >> 1;
  localparam int TOP = $clog2(PLUS + 1) - 1;

  // An odd FACTOR of three digits is one three-input adder. This is the place of the middle digit.
  localparam int BETWEEN = (PLUS | MINUS) - (1 << TOP) - 1;
  localparam int MIDDLE = $clog2(BETWEEN);
  localparam bit THREE_DIGITS = FACTOR % 2 == 1 && BETWEEN == 1 << MIDDLE && MIDDLE < WIDTH;

  genvar i;
  generate
    if (XC7_ADDERS && THREE_DIGITS) begin : g_one_adder
      localparam int KEPT = PLUS[0] ? MIDDLE : 0;  // low bits of x that need no adder
      logic [WIDTH-KEPT-1:0] upper;
      polymul_add3 #(WIDTH - KEPT, MINUS[MIDDLE], MINUS[0], 1'b1) u_add (
          x[WIDTH-KEPT-1:0] << (TOP - KEPT),
          x[WIDTH-KEPT-1:0] << (MIDDLE - KEPT),
          x[WIDTH-1:KEPT],
          upper
      );
      assign y = WIDTH'(upper) << KEPT | x & WIDTH'((1 << KEPT) - 1);
    end else begin : g_chain
      for (i = TOP; i >= 0; i--) begin : g_digit
        logic [WIDTH-1:0] sum;  // of the digits from TOP down to i
        if (i == TOP) begin : g_top
          assign sum = x << i;
        end else if (PLUS[i]) begin : g_plus
          assign sum = g_digit[i+1].sum + (x << i);
        end else if (MINUS[i]) begin : g_minus
          assign sum = g_digit[i+1].sum - (x << i);
        end else begin : g_zero
          assign sum = g_digit[i+1].sum;
        end
      end
      assign y = g_digit[0].sum;
    end
  endgenerate
endmodule

`default_nettype wire
