// Drives kem_stream under Verilator: a request on each line of input, and its outcome on each line
// of output. kem_simulation.py has the format. A break of the stream's rules ends the program.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "Vkem.h"
#include "Vkem___024root.h"

namespace {

using Words = std::vector<uint32_t>;
constexpr long PATIENCE = 200000;  // cycles for one request

void require(bool condition, const char* rule) {
  if (condition) return;
  std::fprintf(stderr, "broken: %s\n", rule);
  std::exit(1);
}

void tick(Vkem& core) {
  core.clk = 0;
  core.eval();
  core.clk = 1;
  core.eval();
}

long wait_until_ready(Vkem& core) {
  core.s_axis_tvalid = core.s_axis_tlast = core.m_axis_tready = core.rst = core.zeroise = 0;
  core.s_axis_tdata = 0;
  long cycles = 0;
  for (; !core.s_axis_tready; tick(core)) {
    require(!core.m_axis_tvalid, "no word comes unasked");
    require(++cycles < PATIENCE, "the core becomes ready");
  }
  return cycles;
}

// FNV-1a of the whole model: every register, delay line and RAM word.
uint64_t state_digest(Vkem& core) {
  for (int i = 0; i < 32; i++) tick(core);
  const auto* bytes = reinterpret_cast<const unsigned char*>(core.rootp);
  uint64_t digest = 0xcbf29ce484222325;
  for (size_t i = 0; i < sizeof *core.rootp; i++) digest = (digest ^ bytes[i]) * 0x100000001b3;
  return digest;
}

struct Request {
  int stalls;  // per cent of cycles, on either side
  char pin;    // 'r' for rst, 'z' for zeroise
  long from, until;
  Words words;
};

void run(Vkem& core, const Request& request) {
  Words response;
  size_t sent = 0;
  long last_in = 0, first_out = 0, error = 0, cycle = 0;
  for (bool over = request.words.empty(); !over || cycle < request.until; cycle++) {
    require(cycle < PATIENCE, "each request gets a response");
    const bool pin = cycle >= request.from && cycle < request.until;
    core.rst = pin && request.pin == 'r';
    core.zeroise = pin && request.pin == 'z';
    if (core.rst) sent = request.words.size(), over = true, core.s_axis_tvalid = 0;

    if (!core.s_axis_tvalid) {
      core.s_axis_tvalid = sent < request.words.size() && std::rand() % 100 >= request.stalls;
      core.s_axis_tdata = core.s_axis_tvalid ? request.words[sent] : std::rand();
      core.s_axis_tlast = core.s_axis_tvalid ? sent + 1 == request.words.size() : std::rand() % 2;
    }
    core.m_axis_tready = std::rand() % 100 >= request.stalls;

    const bool goes_in = core.s_axis_tvalid && core.s_axis_tready;
    const bool offered = core.m_axis_tvalid, last = core.m_axis_tlast, user = core.m_axis_tuser;
    const uint32_t word = core.m_axis_tdata;
    require(offered || word == 0, "tdata is 0 between words");
    if (offered && !core.rst) {
      require(!over && sent == request.words.size(), "a response follows its whole request");
      require(last || !user, "an error code is the last word");
      if (!first_out) first_out = cycle;
      if (core.m_axis_tready) {
        if (user) error = word;
        else response.push_back(word);
        over = last;
      }
    }
    tick(core);
    if (goes_in) sent++, last_in = cycle, core.s_axis_tvalid = 0;
    if (offered && !core.m_axis_tready && !core.rst)
      require(core.m_axis_tvalid && core.m_axis_tdata == word && core.m_axis_tlast == last &&
                  core.m_axis_tuser == user,
              "a word stays until it is taken");
  }
  const long wiping = wait_until_ready(core);
  std::printf("%ld %ld %ld %ld %llu", error, first_out - last_in, cycle, wiping,
              static_cast<unsigned long long>(state_digest(core)));
  for (uint32_t word : response) std::printf(" %u", word);
  std::printf("\n");
  std::fflush(stdout);
}

}  // namespace

int main() {
  Verilated::randReset(2);  // every register and RAM word starts with a random value
  Vkem core;
  core.rst = 1;
  tick(core);
  wait_until_ready(core);

  Request request;
  size_t count;
  while (std::scanf("%d %c %ld %ld %zu", &request.stalls, &request.pin, &request.from,
                    &request.until, &count) == 5) {
    request.words.resize(count);
    for (uint32_t& word : request.words) require(std::scanf("%u", &word) == 1, "input is whole");
    run(core, request);
  }
}
