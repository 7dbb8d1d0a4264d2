// An AXI4-Lite master around kem_axi_lite under Verilator, as a shared library for the C driver.
// It starts each channel and takes each response after a random wait.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "Vkem.h"

extern "C" {
int bus_errors;       // SLVERR responses
int bus_strobes;      // for writes
long bus_zeroise_in;  // cycles until the pin is pulsed, if positive
}

static void tick(Vkem& core) {
  core.zeroise = bus_zeroise_in > 0 && --bus_zeroise_in == 0;
  core.clk = 0;
  core.eval();
  core.clk = 1;
  core.eval();
}

static bool coin() { return std::rand() % 4 != 0; }

extern "C" Vkem* bus_open() {
  Verilated::randReset(2);
  Vkem* core = new Vkem;
  core->s_axil_awvalid = core->s_axil_wvalid = core->s_axil_arvalid = 0;
  bus_errors = 0, bus_strobes = 15, bus_zeroise_in = 0;
  core->rst = 1;
  tick(*core);
  core->rst = 0;
  return core;
}

extern "C" int bus_irq_after(Vkem* core, int cycles) {
  while (cycles--) tick(*core);
  return core->irq;
}

extern "C" void bus_write(Vkem* core, size_t offset, uint32_t value) {
  bool address_due = true, data_due = true, done = false;
  while (!done) {
    core->s_axil_awvalid = address_due && (core->s_axil_awvalid || coin());
    core->s_axil_wvalid = data_due && (core->s_axil_wvalid || coin());
    core->s_axil_awaddr = core->s_axil_awvalid ? offset : std::rand() % 32;
    core->s_axil_wdata = core->s_axil_wvalid ? value : std::rand();
    core->s_axil_wstrb = bus_strobes;
    core->s_axil_bready = coin();
    if (core->s_axil_bvalid && (address_due || data_due)) std::abort();
    if (core->s_axil_awvalid && core->s_axil_awready) address_due = false;
    if (core->s_axil_wvalid && core->s_axil_wready) data_due = false;
    done = core->s_axil_bvalid && core->s_axil_bready;
    if (done) bus_errors += core->s_axil_bresp != 0;
    tick(*core);
  }
}

extern "C" uint32_t bus_read(Vkem* core, size_t offset) {
  for (bool address_due = true;;) {
    core->s_axil_arvalid = address_due && (core->s_axil_arvalid || coin());
    core->s_axil_araddr = core->s_axil_arvalid ? offset : std::rand() % 32;
    core->s_axil_rready = coin();
    if (core->s_axil_rvalid ? address_due : core->s_axil_rdata != 0) std::abort();
    if (core->s_axil_arvalid && core->s_axil_arready) address_due = false;
    const bool done = core->s_axil_rvalid && core->s_axil_rready;
    const uint32_t value = core->s_axil_rdata;
    if (done) bus_errors += core->s_axil_rresp != 0;
    tick(*core);
    if (done) return value;
  }
}
