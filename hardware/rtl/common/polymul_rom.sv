`default_nettype none

// The constants: tables of powers modulo q, computed at elaboration. A read takes two cycles.
module polymul_rom #(
    parameter int Q = 12289,  // the modulus
    parameter int ENTRY_BITS = 10,  // an address is {table, entry}
    parameter int COUNT = 1,  // of tables
    parameter bit CENTRED = 0,  // words are in (-q/2, q/2), not [0, q)
    // From polymul_pkg's natural_table and reversed_table; table 0 is in the lowest bits.
    parameter logic [COUNT*polymul_pkg::TABLE_BITS-1:0] TABLES = '0
) (
    input  wire                                 clk,
    input  wire  [$clog2(COUNT)+ENTRY_BITS-1:0] address,
    output logic [               $clog2(Q)-1:0] word
);
  localparam int WORDS = COUNT << ENTRY_BITS;
  localparam int WIDTH = $clog2(Q);
  localparam int ENTRIES = 1 << ENTRY_BITS;

  function automatic logic [ENTRIES*WIDTH-1:0] powers(input int first, input int ratio);
    int value;
    value = first;
    for (int i = 0; i < ENTRIES; i++) begin
      powers[i*WIDTH+:WIDTH] = WIDTH'(CENTRED && value > Q / 2 ? value - Q : value);
      value = value * ratio % Q;
    end
  endfunction

  // Reverses 16 bits by swapping ever larger groups, then keeps ENTRY_BITS of them.
  function automatic int reverse(input int i);
    reverse = (i & 'h5555) << 1 | i >> 1 & 'h5555;
    reverse = (reverse & 'h3333) << 2 | reverse >> 2 & 'h3333;
    reverse = (reverse & 'h0f0f) << 4 | reverse >> 4 & 'h0f0f;
    reverse = ((reverse & 'h00ff) << 8 | reverse >> 8) >> (16 - ENTRY_BITS);
  endfunction

  (* rom_style = "block" *) logic [WIDTH-1:0] memory[WORDS];

  genvar t, i;
  generate
    for (t = 0; t < COUNT; t++) begin : g_table
      localparam int AT = t * polymul_pkg::TABLE_BITS;
      localparam bit REVERSED = TABLES[AT+64];
      localparam logic [ENTRIES*WIDTH-1:0] POWERS = powers(TABLES[AT+:32], TABLES[AT+32+:32]);

      // Simulators rebuild a wide constant at each use, so entries are picked at elaboration.
      for (i = 0; i < ENTRIES; i++) begin : g_entry
        localparam int EXPONENT = REVERSED ? reverse(i) : i;
        initial memory[t*ENTRIES+i] = POWERS[EXPONENT*WIDTH+:WIDTH];
      end
    end
  endgenerate

  logic [WIDTH-1:0] read;
  always_ff @(posedge clk) begin
    read <= memory[address];
    word <= read;
  end
endmodule

`default_nettype wire
