`default_nettype none

// y = FACTOR * x mod 2^WIDTH by shifts and adds, which leaves the DSP to the butterfly's product.
module polymul_times #(
    parameter int WIDTH  = 16,  // the caller extends x to this, with or without its sign
    parameter int FACTOR = 3    // positive and below 2^16
) (
    input  wire  [WIDTH-1:0] x,
    output logic [WIDTH-1:0] y
);
  // The non-adjacent form, FACTOR = PLUS - MINUS, has the fewest non-zero digits.
  localparam int PLUS = (3 * FACTOR & ~FACTOR) >> 1;
  localparam int MINUS = (~(3 * FACTOR) & FACTOR) >> 1;
  localparam int TOP = $clog2(PLUS + 1) - 1;

  for (genvar i = TOP; i >= 0; i--) begin : g_digit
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
endmodule

`default_nettype wire
