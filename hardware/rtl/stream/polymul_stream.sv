`default_nettype none

// NTTs and products in Z_q[X]/(X^n + 1) behind two AXI4-Stream ports.
//
// Each request packet, a command of polymul_stream_pkg and its polynomials, gets one response
// packet: a polynomial, or an error code with tuser high. Nothing is carried from one request to the
// next, so a fault or a reset has nothing to corrupt. Every output comes from a register.
module polymul_stream #(
    parameter int Q = 3329,  // Q/N is 3329/256, 7681/256, 12289/512 or 12289/1024
    parameter int N = 256,  // coefficients in a polynomial
    parameter bit XC7_ADDERS = 0  // three-input adders from Xilinx's 7-series primitives
) (
    input wire clk,
    input wire rst,  // synchronous; one cycle is enough

    input  wire         s_axis_tvalid,
    output logic        s_axis_tready,
    input  wire  [15:0] s_axis_tdata,
    input  wire         s_axis_tlast,

    output logic        m_axis_tvalid,
    input  wire         m_axis_tready,
    output logic [15:0] m_axis_tdata,
    output logic        m_axis_tlast,
    output logic        m_axis_tuser
);
  localparam int Q_BITS = $clog2(Q);

  // ---- Take a whole packet, whatever is in it, and then nothing until it has been answered.

  logic word_valid, word_last;
  logic [15:0] word;
  logic idle;  // for one cycle, after a reset or a response

  always_ff @(posedge clk) begin
    word_valid <= s_axis_tvalid && s_axis_tready && !rst;
    {word_last, word} <= {s_axis_tlast, s_axis_tdata};
    idle <= rst || m_axis_tvalid && m_axis_tready && m_axis_tlast;

    if (rst) s_axis_tready <= 1'b0;
    else if (idle) s_axis_tready <= 1'b1;
    else if (s_axis_tvalid && s_axis_tlast) s_axis_tready <= 1'b0;
  end

  // ---- Read each word both as a command and as a coefficient.

  wire [15:0] family = {word[15:3], 3'd0};
  wire has_terms = word[2:0] != 3'd0 && word[2:0] <= 3'(polymul_bounds_pkg::MAX_TERMS);
  wire forward = word == polymul_stream_pkg::FORWARD;
  wire inverse = word == polymul_stream_pkg::INVERSE;
  wire product = word == polymul_stream_pkg::PRODUCT;
  wire sum = has_terms && family == polymul_stream_pkg::ACCUMULATE;
  wire sum_inverse = has_terms && family == polymul_stream_pkg::ACCUMULATE_INVERSE;

  polymul_pkg::plan_t plan;
  logic expect_command;
  logic command_valid, coefficient_valid, last, known, in_range;
  logic [Q_BITS-1:0] coefficient;

  always_ff @(posedge clk) begin
    expect_command <= idle || expect_command && !word_valid;
    command_valid <= word_valid && expect_command && !rst;
    coefficient_valid <= word_valid && !expect_command && !rst;
    last <= word_last;
    known <= forward || inverse || product || sum || sum_inverse;
    in_range <= word < 16'(Q);
    coefficient <= word[Q_BITS-1:0];

    if (expect_command) begin
      plan.forward <= forward || product;
      plan.multiply <= product || sum || sum_inverse;
      plan.inverse <= inverse || product || sum_inverse;
      plan.last_term <= sum || sum_inverse ? word[1:0] - 1'b1 : '0;
    end
  end

  // ---- Note the first fault. It holds the engine in reset, and is reported after the last word.

  logic expect_last;
  logic [2:0] found, fault;
  logic failed, ended, report;

  always_comb
    if (command_valid && !known) found = polymul_stream_pkg::BAD_COMMAND;
    else if (command_valid && last) found = polymul_stream_pkg::EARLY_LAST;
    else if (!coefficient_valid) found = '0;
    else if (!in_range) found = polymul_stream_pkg::OUT_OF_RANGE;
    else if (last && !expect_last) found = polymul_stream_pkg::EARLY_LAST;
    else if (!last && expect_last) found = polymul_stream_pkg::LATE_LAST;
    else found = '0;

  logic engine_rst;

  always_ff @(posedge clk) begin
    if (!failed) {failed, fault} <= {found != '0, found};
    ended <= (command_valid || coefficient_valid) && last;
    report <= ended && failed;
    if (rst || idle) {failed, ended, report} <= '0;
    engine_rst <= rst || failed;
  end

  // ---- Compute, and respond.

  logic room, promised, result_valid, result_last;
  logic [Q_BITS-1:0] result, response;

  polymul_engine #(
      .Q(Q),
      .N(N),
      .ANY_PLAN(1'b1),
      .XC7_ADDERS(XC7_ADDERS)
  ) u_engine (
      .clk,
      .rst(engine_rst),
      .plan,
      .in_valid(coefficient_valid),
      // verilator lint_off PINCONNECTEMPTY
      .in_ready(),  // it is ready for as long as the packet is free of faults
      // verilator lint_on PINCONNECTEMPTY
      .in_last(expect_last),
      .in_data(coefficient),
      .out_room(room),
      .out_promised(promised),
      .out_valid(result_valid),
      .out_last(result_last),
      .out_data(result)
  );

  // The engine's reset is a cycle late, so the queue's lasts through `idle`.
  polymul_queue #(Q_BITS + 1) u_queue (
      .clk,
      .rst(rst || idle),
      .room,
      .reserve(promised || report),
      .push(result_valid || report),
      .in_data(report ? {1'b1, Q_BITS'(fault)} : {result_last, result}),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_data({m_axis_tlast, response})
  );

  assign m_axis_tdata = 16'(response);
  assign m_axis_tuser = failed;
endmodule

`default_nettype wire
