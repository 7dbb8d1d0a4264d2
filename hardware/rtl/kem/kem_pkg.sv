// The two instruction sets of the KEM core. hardware/programs/instructions.py encodes them.
//
// A lane is 64 bits of the byte RAM or the sponge. A span is `count` lanes from `address`.
// A slot holds one polynomial in the banks, as 64 words of four coefficients.
package kem_pkg;

  // Some names serve only to tell what the programs mean.
  // verilator lint_off UNUSEDPARAM

  localparam int WIDTH = 17;  // of a signed coefficient in the banks

  // The front turns bytes into polynomials, and queues them.
  localparam int RECEIVE = 0;  // span = words of the request
  localparam int SEND = 1;  // words of the response = span
  localparam int ABSORB = 2;  // absorbs the span
  localparam int HASH = 3;  // absorbs the span, the index bytes and the padding
  localparam int SQUEEZE = 4;  // span = the sponge's next lanes
  localparam int EQUAL = 5;  // the key is bad unless the span equals the sponge's next lanes
  localparam int SELECT = 6;  // XORs the span or zeros, by the comparison, into the first lanes
  localparam int NOISE = 7;  // HASH, then queues a binomial polynomial
  localparam int ENTRY = 8;  // HASH, then queues an entry of the matrix by rejection sampling
  localparam int DECODE = 9;  // queues the fields that begin at `address`
  localparam int SYNC = 10;  // waits until the back has finished `option` STOREs

  localparam logic [1:0] SHA3_256 = 2'd0, SHA3_512 = 2'd1, SHAKE256 = 2'd2, SHAKE128 = 2'd3;

  // Bits of `option`. For NOISE, ENTRY and DECODE it is a coding instead.
  localparam int LAST = 0;  // the packet ends here, or for SQUEEZE the digest
  localparam int PRIVATE = 1;  // RECEIVE and SEND: left out when the key is kept
  localparam int IF_REJECTED = 0;  // SELECT: the outcome that lets the span through

  typedef struct packed {
    logic [3:0] operation;
    logic [9:0] address;
    logic [8:0] count;
    logic [1:0] hash;
    logic       indexed;       // one index byte follows the span, or two for SHAKE128
    logic [3:0] first_index;
    logic [1:0] second_index;
    logic [3:0] option;
  } front_t;

  // The back takes the queued polynomials in order. `add` puts in the terms in brackets.
  localparam logic [3:0] HALT = 4'd0;
  localparam logic [3:0] LOAD = 4'd1;  // target = [target +] queue * constant
  localparam logic [3:0] NTT = 4'd2;  // source to target, back again, and so on for each layer
  localparam logic [3:0] INVERSE = 4'd3;  // the same, and wanting an UNTWIST
  localparam logic [3:0] UNTWIST = 4'd4;  // target = source * twist + queue
  localparam logic [3:0] MAC = 4'd5;  // target = [target +] queue o source
  localparam logic [3:0] STORE = 4'd6;  // packs source * constant into the byte RAM, or compares
  localparam logic [3:0] TIMES_X = 4'd7;  // q = 3329: target = X o source, for MAC
  localparam logic [3:0] PRODUCT = 4'd8;  // q = 7681: target = target o source
  localparam logic [3:0] SCALE = 4'd9;  // q = 7681: target = [target +] source * constant

  typedef struct packed {
    logic [2:0] unused;
    logic [3:0] operation;
    logic [3:0] target;
    logic [3:0] source;
    logic       add;
    logic [4:0] constant;
    logic [9:0] address;
    logic [3:0] coding;
    logic       compare;
  } back_t;

  // A coding is a width of field, and one of these meanings. Coding 0 is the narrowest EXACT.
  localparam int EXACT = 0, ROUNDED = 1, LIFTED = 2, BINOMIAL = 3;

  // The two words that a step reads or writes, always one in each bank.
  localparam logic [1:0] SAME_WORD = 2'd0;  // word j of two slots
  localparam logic [1:0] HALVES = 2'd1;  // words j and j + 32 of one slot
  localparam logic [1:0] NEIGHBOURS = 2'd2;  // words 2j and 2j + 1 of one slot

  // verilator lint_on UNUSEDPARAM

  // Where the butterflies' operands come from, for u + b * w. With none of its own, u or b is 0.
  typedef struct packed {
    logic u_from_bank;
    logic u_from_queue;
    logic b_from_bank;
    logic b_from_constant;
    logic neighbours;       // u and b are alternate residues, not the first and second word
    logic b_swapped;        // within each residue of two coefficients
    logic w_from_queue;
    logic w_from_bank;
    logic [1:0] w_odd;      // for even and odd lanes: which coefficient of the queue's residue
  } operands_t;

  // x + y, in gates. A few bits of it merge into the LUTs around, where `+` takes a carry chain.
  function automatic logic [4:0] small_sum(input logic [4:0] x, input logic [4:0] y);
    logic carry;
    carry = 1'b0;
    for (int i = 0; i < 5; i++) begin
      small_sum[i] = x[i] ^ y[i] ^ carry;
      carry = x[i] & y[i] | carry & (x[i] ^ y[i]);
    end
  endfunction

  // x + factor * y mod 32, for a constant factor.
  function automatic logic [4:0] small_multiple(input logic [4:0] x, input logic [4:0] factor,
                                                input logic [4:0] y);
    small_multiple = x;
    for (int i = 0; i < 5; i++) if (factor[i]) small_multiple = small_sum(small_multiple, y << i);
  endfunction

endpackage
