`default_nettype none

// kem_stream behind AXI4-Lite registers. No access ever waits for the core: one that cannot be
// served at once gets SLVERR and changes nothing.
module kem_axi_lite #(
    parameter int Q = 3329,  // 3329 for ML-KEM; 7681 for Aigis-enc and AKCN-MLWE
    parameter bit XC7_ADDERS = 0  // see polymul_add3
) (
    input  wire  clk,
    input  wire  rst,
    input  wire  zeroise,
    output logic irq,

    input  wire         s_axil_awvalid,
    output logic        s_axil_awready,
    input  wire  [ 4:0] s_axil_awaddr,
    input  wire         s_axil_wvalid,
    output logic        s_axil_wready,
    input  wire  [31:0] s_axil_wdata,
    input  wire  [ 3:0] s_axil_wstrb,
    output logic        s_axil_bvalid,
    input  wire         s_axil_bready,
    output logic [ 1:0] s_axil_bresp,

    input  wire         s_axil_arvalid,
    output logic        s_axil_arready,
    input  wire  [ 4:0] s_axil_araddr,
    output logic        s_axil_rvalid,
    input  wire         s_axil_rready,
    output logic [31:0] s_axil_rdata,
    output logic [ 1:0] s_axil_rresp
);
  localparam logic [4:0] STATUS = 5'h00;  // read: {Q, 12'b0, error, last, response, ready}
  localparam logic [4:0] CONTROL = 5'h04;  // read and write: {reset, interrupt enable}
  localparam logic [4:0] REQUEST = 5'h08;  // write: a word of the request
  localparam logic [4:0] REQUEST_LAST = 5'h0c;  // write: its last word
  localparam logic [4:0] RESPONSE = 5'h10;  // read: takes a word of the response
  localparam logic [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  logic s_axis_tvalid, s_axis_tready, s_axis_tlast;
  logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
  logic [31:0] s_axis_tdata, m_axis_tdata;
  logic resetting, interrupts;
  kem_stream #(Q, XC7_ADDERS) u_core (
      .rst(resetting),
      .*
  );

  // An access happens in the one cycle in which its `ready` is high. A write needs both channels.
  wire ready = s_axis_tready && !s_axis_tvalid && !resetting;
  wire writes = s_axil_awready && s_axil_wstrb == '1;
  wire writes_control = writes && s_axil_awaddr == CONTROL;
  wire writes_word = writes && ready && (s_axil_awaddr == REQUEST || s_axil_awaddr == REQUEST_LAST);
  wire has_word = m_axis_tvalid && !resetting;
  wire [31:0] status = {16'(Q), 12'd0, {m_axis_tuser, m_axis_tlast, 1'b1} & {3{has_word}}, ready};
  assign s_axil_wready = s_axil_awready;
  assign m_axis_tready = s_axil_arready && s_axil_araddr == RESPONSE && has_word;

  always_ff @(posedge clk) begin
    s_axil_awready <= s_axil_awvalid && s_axil_wvalid && !s_axil_awready && !s_axil_bvalid;
    s_axil_bvalid <= s_axil_awready || s_axil_bvalid && !s_axil_bready;
    if (s_axil_awready) s_axil_bresp <= writes_control || writes_word ? OKAY : SLVERR;
    if (writes_control) interrupts <= s_axil_wdata[0];
    resetting <= rst || writes_control && s_axil_wdata[1];

    // Both data registers are 0 but while they hold a word, which may be secret.
    if (writes_word) begin
      {s_axis_tvalid, s_axis_tdata} <= {1'b1, s_axil_wdata};
      s_axis_tlast <= s_axil_awaddr == REQUEST_LAST;
    end else if (s_axis_tready || resetting) {s_axis_tvalid, s_axis_tdata, s_axis_tlast} <= '0;

    s_axil_arready <= s_axil_arvalid && !s_axil_arready && !s_axil_rvalid;
    if (s_axil_rready) {s_axil_rvalid, s_axil_rdata} <= '0;
    if (s_axil_arready) begin
      {s_axil_rvalid, s_axil_rresp} <= {1'b1, OKAY};
      if (s_axil_araddr == STATUS) s_axil_rdata <= status;
      else if (s_axil_araddr == CONTROL) s_axil_rdata <= 32'(interrupts);
      else if (m_axis_tready) s_axil_rdata <= m_axis_tdata;
      else s_axil_rresp <= SLVERR;
    end

    irq <= interrupts && has_word;
    if (rst) begin
      {s_axil_awready, s_axil_bvalid, s_axil_arready, s_axil_rvalid, s_axil_rdata} <= '0;
      {interrupts, irq} <= '0;
    end
  end
endmodule

`default_nettype wire
