`default_nettype none

// The streams' side of the core: checks a command, runs it, reports its faults, and wipes after it.
module kem_control #(
    parameter int Q = 3329
) (
    input wire clk,
    input wire rst,
    input wire zeroise,

    input  wire         s_axis_tvalid,
    output logic        s_axis_tready,
    input  wire  [31:0] s_axis_tdata,
    input  wire         s_axis_tlast,
    output logic        m_axis_tvalid,
    input  wire         m_axis_tready,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tlast,
    output logic        m_axis_tuser,

    output logic       stopped,  // holds the front, the queue and the back in reset
    output logic [1:0] operation,
    output logic [3:0] set,
    output logic       keep,
    input  wire  [2:0] front_fault,

    // As in kem_front.
    input  wire         wants_word,
    input  wire         ends_span,
    input  wire         ends_request,
    output logic        taken,
    output logic [31:0] received,
    input  wire         out_valid,
    output logic        out_ready,
    input  wire  [31:0] out_data,
    input  wire         out_last,

    output logic       wipe,
    output logic       wipe_key,
    output logic [8:0] wipe_address  // 0 unless `wipe`
);
  localparam logic [15:0] SETS = 16'(kem_programs_pkg::sets(Q));
  localparam logic [31:0] COMMAND_BITS = kem_stream_pkg::KEEP | 32'h0f03;

  logic in_request;  // its tlast has not come
  logic owed;  // a response's last word
  logic running, stray_bits;
  logic [2:0] header;  // a command word is read, checked and started, in three cycles
  logic [2:0] fault;
  logic [1:0] zeroising;
  logic [3:0] kept_set;  // 0 if no key is kept

  // From -32 to 512. The first 32 cycles fill every pipeline with zeros.
  logic [9:0] wipe_count;
  wire wiping = wipe_count[9:8] != 2'b10;

  wire moves = s_axis_tvalid && s_axis_tready;
  wire idle = !running && !wiping && !zeroise && !zeroising[0] && !m_axis_tvalid;
  wire refusing = fault != 0;
  wire starts = header[2] && owed && !refusing;
  wire stops = running && (refusing || !owed);
  wire answers = out_valid && running && owed && !refusing;
  wire reports = owed && refusing && !in_request;
  wire keygen = operation == kem_stream_pkg::KEYGEN, decaps = operation == kem_stream_pkg::DECAPS;
  wire encaps = operation == kem_stream_pkg::ENCAPS;
  wire known = !stray_bits && SETS[set] && (keygen || decaps || encaps && !keep);
  assign taken = moves && running;
  assign out_ready = !m_axis_tvalid || m_axis_tready;

  logic [2:0] problem;
  always_comb
    if (wiping) problem = kem_stream_pkg::ZEROISED;
    else if (header[1] && !known) problem = kem_stream_pkg::BAD_COMMAND;
    else if (header[1] && decaps && keep && set != kept_set) problem = kem_stream_pkg::NO_KEY;
    else if (header[1] && !in_request) problem = kem_stream_pkg::EARLY_LAST;
    else if (taken && s_axis_tlast && !ends_request) problem = kem_stream_pkg::EARLY_LAST;
    else if (taken && !s_axis_tlast && ends_request) problem = kem_stream_pkg::LATE_LAST;
    else problem = front_fault;

  always_ff @(posedge clk) begin
    // A dropped word must not reach the bus, which the wiping writes to the byte RAM.
    received <= moves && (running || !owed) ? s_axis_tdata : '0;
    header <= {header[1:0], moves && !owed};
    if (moves) {owed, in_request} <= {1'b1, !s_axis_tlast};
    if (!owed) s_axis_tready <= idle && !moves;
    else if (!in_request || moves && s_axis_tlast) s_axis_tready <= 1'b0;
    else s_axis_tready <= refusing || wants_word && !(moves && ends_span);

    if (header[0]) begin
      {set, operation} <= {received[11:8], received[1:0]};
      keep <= (received & kem_stream_pkg::KEEP) != 0;
      stray_bits <= (received & ~COMMAND_BITS) != 0;
    end
    if (!owed) {keep, set, operation, stray_bits, fault} <= '0;
    else if (!refusing) fault <= problem;
    running <= starts || running && !stops;
    stopped <= !running;

    if (out_ready) begin
      m_axis_tvalid <= answers || reports;
      m_axis_tdata <= (answers ? out_data : '0) | (reports ? 32'(fault) : '0);
      {m_axis_tlast, m_axis_tuser} <= {answers && out_last || reports, reports};
      if (answers && out_last || reports) owed <= 1'b0;
    end

    // There is room for one private key, so a command that makes or brings one drops the kept one.
    if (starts && (keygen || decaps && !keep)) kept_set <= '0;
    if (answers && out_last && out_ready && keep && !wiping) kept_set <= set;

    // Only the rise of `zeroise` restarts the count, so that wiping finishes while it stays high.
    zeroising <= {zeroising[0], zeroise};
    if (zeroising[0]) kept_set <= '0;
    if (wiping) wipe_count <= wipe_count + 1'b1;
    if (rst || stops || zeroising == 2'b01) wipe_count <= -10'd32;
    wipe <= !wipe_count[9];
    wipe_key <= !wipe_count[9] && kept_set == 0;
    wipe_address <= wipe_count[9] ? '0 : wipe_count[8:0];

    if (rst) begin
      {in_request, owed, running, header, kept_set} <= '0;
      {s_axis_tready, m_axis_tvalid} <= '0;
    end
  end
endmodule

`default_nettype wire
