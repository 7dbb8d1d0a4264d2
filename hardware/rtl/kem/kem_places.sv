`default_nettype none

// Where a step's two words are. A word's bank is the parity of its index, XOR its slot's lowest
// bit, so each pattern finds one word in either bank, provided that two slots differ in that bit.
module kem_places (
    input wire clk,
    input wire [1:0] pattern,
    input wire [3:0] first_slot,
    input wire [3:0] second_slot,  // the same as first_slot, unless the pattern is SAME_WORD
    input wire [5:0] step,
    input wire [8:0] wipe_address,  // 0 unless wiping
    // A cycle later:
    output logic swapped,  // the first word is in bank 1
    output logic [8:0] address0,
    output logic [8:0] address1
);
  wire same_word = pattern == kem_pkg::SAME_WORD;
  wire in_bank1 = ^{step[5] && same_word, step[4:0], first_slot[0]};

  function automatic logic [8:0] address(input logic second);
    address[8:5] = second ? second_slot : first_slot;
    address[4:0] = pattern == kem_pkg::NEIGHBOURS ? step[4:0] :
        {same_word ? step[5] : second, step[4:1]};
  endfunction

  always_ff @(posedge clk) begin
    swapped <= in_bank1;
    address0 <= address(in_bank1) | wipe_address;
    address1 <= address(!in_bank1) | wipe_address;
  end
endmodule

`default_nettype wire
