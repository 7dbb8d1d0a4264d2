// Sweeps of polymul_stream that are too long for cocotb: a reset at every cycle of a product, every
// command word, and each fault at every position. A whole product must be right after each, and
// every cycle is checked against the AXI4-Stream rules.
module stream_sweep #(
    parameter int Q = 3329,
    parameter int N = 256
);
  import polymul_stream_pkg::*;
  typedef logic [15:0] packet_t[$];

  logic clk = 0, rst = 0;
  logic s_axis_tvalid = 0, s_axis_tready, s_axis_tlast;
  logic m_axis_tvalid, m_axis_tready = 0, m_axis_tlast, m_axis_tuser;
  logic [15:0] s_axis_tdata, m_axis_tdata;
  polymul_stream #(Q, N) dut (.*);

  packet_t request[2], product[2], response;
  bit flagged;  // the response had tuser high
  bit stalls;  // both ports pause at random
  int cycles;  // that the exchange took
  int unsigned trace;  // a hash of its handshakes, cycle by cycle

  task automatic tick();
    #1 clk = 1;
    #1 clk = 0;
  endtask

  task automatic reset();
    {rst, s_axis_tvalid} = 2'b10;
    tick();
    rst = 0;
  endtask

  // Sends a packet and takes the response, or stops after `limit` cycles. Equal seeds stall alike.
  task automatic exchange(input packet_t packet, int unsigned seed = $urandom, int limit = -1);
    int sent = 0;
    bit done = 0, waiting = 0;
    logic [17:0] offered;
    response.delete();
    trace = 0;
    for (cycles = 0; !done && cycles != limit; cycles++) begin
      bit taken;
      seed = seed * 1664525 + 1013904223;
      if (!s_axis_tvalid) begin
        s_axis_tvalid = sent < packet.size() && !(stalls && seed[31:30] == 0);
        {s_axis_tlast, s_axis_tdata} =
            s_axis_tvalid ? {sent == packet.size() - 1, packet[sent]} : 17'($urandom);
      end
      // Now and then the receiver stalls for long enough to fill the queue.
      m_axis_tready = !(stalls && (seed[29:28] == 0 || cycles % 200 >= 140));
      taken = s_axis_tvalid && s_axis_tready;
      trace = trace * 31 + 32'({s_axis_tready, m_axis_tvalid});

      if (cycles > 100 * N) $fatal(1, "no response");
      if (m_axis_tvalid && sent < packet.size()) $fatal(1, "a response before the request ended");
      if (waiting && {m_axis_tvalid, m_axis_tuser, m_axis_tlast, m_axis_tdata} != {1'b1, offered})
        $fatal(1, "a word changed before it was taken");
      offered = {m_axis_tuser, m_axis_tlast, m_axis_tdata};
      waiting = m_axis_tvalid && !m_axis_tready;
      if (m_axis_tvalid && m_axis_tready) begin
        flagged = m_axis_tuser || flagged && response.size() > 0;
        response.push_back(m_axis_tdata);
        done = m_axis_tlast;
      end

      tick();
      if (taken) {sent, s_axis_tvalid} = {sent + 1, 1'b0};
    end
  endtask

  task automatic expect_product(input bit which, input string after, input int at);
    exchange(request[which]);
    if (flagged || response != product[which]) $fatal(1, "wrong product after %s %0d", after, at);
  endtask

  task automatic expect_error(input packet_t packet, input logic [2:0] code, input int at);
    exchange(packet, 1);
    if (!flagged || response.size() != 1 || response[0] != 16'(code))
      $fatal(1, "no error %0d at %0d", code, at);
  endtask

  task automatic draw_operands(input bit which);
    int sums[N] = '{default: 0};
    request[which] = {PRODUCT};
    repeat (2 * N) request[which].push_back(16'($urandom_range(Q - 1)));
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) begin
        int term = int'(request[which][1+i]) * int'(request[which][1+N+j]) % Q;
        sums[(i+j)%N] += i + j < N ? term : Q - term;
      end
    foreach (sums[i]) product[which].push_back(16'(sums[i] % Q));
  endtask

  task automatic sweep_resets();
    int length;
    exchange(request[0], 1);
    length = cycles;
    for (int at = 0; at <= length; at++) begin
      exchange(request[0], 1, at);
      reset();
      expect_product(1, "a reset at cycle", at);
    end
    // And while a fault is found, discarded and reported.
    for (int at = 0; at < 24; at++) begin
      exchange({FORWARD, 16'(Q), 16'd0, 16'd0}, 1, at);
      reset();
      expect_product(1, "a reset in a faulty request at cycle", at);
    end
  endtask

  task automatic sweep_commands();
    for (int word = 0; word < 1 << 16; word++) begin
      bit known = word inside {[1 : 3], ['h11 : 'h14], ['h21 : 'h24]};
      expect_error({16'(word)}, known ? EARLY_LAST : BAD_COMMAND, word);
      if (word < 64) expect_product(word[0], "the lone command", word);
    end
  endtask

  task automatic sweep_faults();
    int unsigned first_trace;
    for (int at = 1; at <= 2 * N; at++) begin
      packet_t packet = request[0];
      packet[at] = at % 3 == 0 ? 16'(Q) : at % 3 == 1 ? 16'h1 << $urandom_range(15, $clog2(Q)) : '1;
      expect_error(packet, OUT_OF_RANGE, at);
      if (at == 1) first_trace = trace;
      if (trace != first_trace) $fatal(1, "timing shows that word %0d is out of range", at);
      expect_product(1, "a coefficient out of range at", at);

      packet = request[0][0:at-1];
      expect_error(packet, EARLY_LAST, at);
      expect_product(1, "an early tlast at", at);
    end
    // The longest of these outlast the product that they would have started.
    for (int extra = 1; extra < 32 * N; extra += 1 + extra / 16) begin
      packet_t packet = request[0];
      repeat (extra) packet.push_back(16'($urandom));
      expect_error(packet, LATE_LAST, extra);
      expect_product(1, "a tlast late by", extra);
    end
  endtask

  // Every command's handshakes are the same for zeros, for q - 1 and for random operands.
  task automatic sweep_timing();
    logic [15:0] commands[5] = '{FORWARD, INVERSE, PRODUCT, ACCUMULATE + 3, ACCUMULATE_INVERSE + 4};
    int polynomials[5] = '{1, 1, 2, 6, 8};
    foreach (commands[c]) begin
      int unsigned first_trace;
      for (int fill = 0; fill < 8; fill++) begin
        packet_t packet = {commands[c]};
        repeat (polynomials[c] * N)
          packet.push_back(16'(fill < 2 ? fill * (Q - 1) : $urandom_range(Q - 1)));
        exchange(packet, 1);
        if (fill == 0) first_trace = trace;
        if (flagged || trace != first_trace) $fatal(1, "command %h: timing varies", commands[c]);
      end
    end
  endtask

  initial begin
    draw_operands(0);
    draw_operands(1);
    stalls = 1;
    reset();
    sweep_resets();
    sweep_commands();
    sweep_faults();
    sweep_timing();
    stalls = 0;
    sweep_timing();
    $display("all sweeps passed");
    $finish;
  end
endmodule
