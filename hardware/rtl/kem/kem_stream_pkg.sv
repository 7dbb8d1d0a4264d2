// The command words and error codes of kem_stream.
package kem_stream_pkg;

  // The first word of a request is an operation, plus 256 times a set's number, plus KEEP or not.
  localparam logic [1:0] KEYGEN = 2'd1;  // seed -> private key, public key
  localparam logic [1:0] ENCAPS = 2'd2;  // public key, coins -> ciphertext, secret
  localparam logic [1:0] DECAPS = 2'd3;  // private key, ciphertext -> secret
  localparam logic [31:0] KEEP = 32'h1_0000;  // the private key stays in the core

  // The last word of the response to a faulty request, which names its first fault.
  localparam logic [2:0] BAD_COMMAND = 3'd1;
  localparam logic [2:0] BAD_KEY = 3'd2;
  localparam logic [2:0] EARLY_LAST = 3'd3;
  localparam logic [2:0] LATE_LAST = 3'd4;
  localparam logic [2:0] NO_KEY = 3'd5;
  localparam logic [2:0] UNLUCKY_MATRIX = 3'd6;
  localparam logic [2:0] ZEROISED = 3'd7;

endpackage
