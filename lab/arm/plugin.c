/* A plugin for qemu-aarch64 that counts instructions, and digests their order and addresses.
 *
 * It reports what ran since its last report: on the system call REPORT, to the descriptor that is
 * its argument; and with the option report=FD, on each write to standard output. The guest has one
 * thread. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "qemu_plugin.h"

enum { REPORT = 0x7ace, WRITE = 64 };

static struct report {
  uint64_t instructions, whole, kernels, sha3, pmull;
} report;
static int on_output = -1;

/* What a block's callback is told, packed below its address. */
enum { IN_KERNEL = 1, HAS_SHA3 = 2, HAS_PMULL = 4, LEN_SHIFT = 3, ADDRESS_SHIFT = 16 };

static void digest(uint64_t address, bool in_kernel) {
  const uint64_t odd = 0x9e3779b97f4a7c15;
  report.whole = ((report.whole << 29 | report.whole >> 35) ^ address) * odd;
  if (in_kernel) report.kernels = ((report.kernels << 29 | report.kernels >> 35) ^ address) * odd;
}

static void on_block(unsigned cpu, void *packed) {
  uint64_t block = (uintptr_t)packed;
  report.instructions += (uint16_t)block >> LEN_SHIFT;
  report.sha3 |= block & HAS_SHA3;
  report.pmull |= block & HAS_PMULL;
  digest(block, block & IN_KERNEL);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *in_kernel) {
  digest(address, in_kernel);
}

static void on_translation(uint64_t plugin, struct qemu_plugin_tb *block) {
  size_t len = qemu_plugin_tb_n_insns(block);
  const char *name = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
  uintptr_t in_kernel = name && strstr(name, "VectorBackend5enter") && !strstr(name, "6accept");
  uint64_t packed = qemu_plugin_tb_vaddr(block) << ADDRESS_SHIFT | len << LEN_SHIFT | in_kernel;
  for (size_t i = 0; i < len; i++) {
    struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
    uint32_t word;
    memcpy(&word, qemu_plugin_insn_data(instruction), sizeof word);
    if (word >> 24 == 0xce) packed |= HAS_SHA3;
    if ((word & 0xbfe0fc00) == 0x0ee0e000) packed |= HAS_PMULL;
    if (on_output < 0)
      qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES,
                                       (void *)in_kernel);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, (void *)packed);
}

static void on_system_call(uint64_t plugin, unsigned cpu, int64_t number, uint64_t first) {
  int fd = number == REPORT ? (int)first : number == WRITE && first == 1 ? on_output : -1;
  if (fd < 0) return;
  if (write(fd, &report, sizeof report) != sizeof report) _exit(1);
  memset(&report, 0, sizeof report);
}

int qemu_plugin_version = 1;

int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv) {
  if (argc > 0 && sscanf(argv[0], "report=%d", &on_output) != 1) return 1;
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
  qemu_plugin_register_vcpu_syscall_cb(plugin, on_system_call);
  return 0;
}
