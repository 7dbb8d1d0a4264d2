// The command words and error codes of polymul_stream.
package polymul_stream_pkg;

  // The first word of a request. Polynomials follow it.
  localparam logic [15:0] FORWARD = 16'h0001;  // f -> NTT(f)
  localparam logic [15:0] INVERSE = 16'h0002;  // NTT(f) -> f
  localparam logic [15:0] PRODUCT = 16'h0003;  // a, b -> a * b
  // These two are added to the number of terms, 1 to 4. Each term is NTT(a), then NTT(b).
  localparam logic [15:0] ACCUMULATE = 16'h0010;  // -> NTT(sum of a * b)
  localparam logic [15:0] ACCUMULATE_INVERSE = 16'h0020;  // -> sum of a * b

  // The only word of the response to a faulty request, which names its first fault.
  localparam logic [2:0] BAD_COMMAND = 3'd1;
  localparam logic [2:0] OUT_OF_RANGE = 3'd2;
  localparam logic [2:0] EARLY_LAST = 3'd3;
  localparam logic [2:0] LATE_LAST = 3'd4;

endpackage
