#include "fleetkem_fpga.h"

enum { STATUS = 0x00, CONTROL = 0x04, REQUEST = 0x08, REQUEST_LAST = 0x0c, RESPONSE = 0x10 };
enum { READY = 1, HAS_WORD = 2, IS_LAST = 4, IS_ERROR = 8 }; /* in STATUS */
enum { INTERRUPTS = 1, RESET = 2 };                          /* in CONTROL */
enum { KEYGEN = 1, ENCAPS = 2, DECAPS = 3 };
#define KEEP UINT32_C(0x10000)
/* A read takes at least three of the core's cycles, and no command takes 10,000. */
#define MOST_POLLS 100000L

/* Lengths in bytes, from set 1. */
static const struct lengths {
    uint16_t pk, sk, ct;
} LENGTHS[] = {
    {800, 1632, 768}, {1184, 2400, 1088}, {1568, 3168, 1568},
    {672, 1568, 736}, {896, 2208, 992},   {992, 2304, 1056},
    {1440, 3168, 1568}, {992, 2304, 1056}, {1280, 2592, 992},
};

/* A request's two strings, and its response's. The first of either may be empty. */
struct packets {
    const uint8_t *in[2];
    size_t in_len[2];
    uint8_t *out[2];
    size_t out_len[2];
};

static uint32_t read_mapped(void *base, size_t offset) {
    return ((volatile uint32_t *)base)[offset / 4];
}

static void write_mapped(void *base, size_t offset, uint32_t value) {
    ((volatile uint32_t *)base)[offset / 4] = value;
}

fleetkem_fpga fleetkem_fpga_at(void *base) {
    fleetkem_fpga core = {read_mapped, write_mapped, base};
    return core;
}

/* STATUS once it has one of these bits, or 0 if it never does. */
static uint32_t wait_for(const fleetkem_fpga *core, uint32_t bits) {
    for (long i = 0; i < MOST_POLLS; i++) {
        uint32_t status = core->read(core->base, STATUS);
        if (status & bits) return status;
    }
    return 0;
}

static int put(const fleetkem_fpga *core, size_t offset, uint32_t word) {
    if (!wait_for(core, READY)) return 0;
    core->write(core->base, offset, word);
    return 1;
}

static int send_request(const fleetkem_fpga *core, uint32_t command, const struct packets *p) {
    if (!put(core, REQUEST, command)) return 0;
    for (int part = 0; part < 2; part++) {
        for (size_t i = 0; i < p->in_len[part]; i += 4) {
            uint32_t word = 0;
            for (size_t j = 0; j < 4; j++) word |= (uint32_t)p->in[part][i + j] << 8 * j;
            int last = part == 1 && i + 4 == p->in_len[part];
            if (!put(core, last ? REQUEST_LAST : REQUEST, word)) return 0;
        }
    }
    return 1;
}

/* Counts in `written` the bytes of each output that it has filled. */
static fleetkem_fpga_status receive_response(const fleetkem_fpga *core, const struct packets *p,
                                             size_t written[2]) {
    for (int part = 0; part < 2; part++) {
        while (written[part] < p->out_len[part]) {
            uint32_t status = wait_for(core, HAS_WORD);
            if (!status) return FLEETKEM_FPGA_NO_ANSWER;
            uint32_t word = core->read(core->base, RESPONSE);
            if (status & IS_ERROR)
                return word - 1 < 7 ? (fleetkem_fpga_status)word : FLEETKEM_FPGA_NO_ANSWER;
            for (size_t j = 0; j < 4; j++) p->out[part][written[part]++] = (uint8_t)(word >> 8 * j);
            int last = part == 1 && written[part] == p->out_len[part];
            if (last != ((status & IS_LAST) != 0)) return FLEETKEM_FPGA_NO_ANSWER;
        }
    }
    return FLEETKEM_FPGA_OK;
}

static fleetkem_fpga_status run(const fleetkem_fpga *core, uint32_t operation,
                                fleetkem_fpga_set set, const struct packets *p) {
    if (!core) return FLEETKEM_FPGA_BAD_ARGUMENT;
    for (int part = 0; part < 2; part++)
        if (!p->in[part] != !p->in_len[part] || !p->out[part] != !p->out_len[part])
            return FLEETKEM_FPGA_BAD_ARGUMENT;
    if (!send_request(core, operation | (uint32_t)set << 8, p)) return FLEETKEM_FPGA_NO_ANSWER;

    size_t written[2] = {0, 0};
    fleetkem_fpga_status status = receive_response(core, p, written);
    for (int part = 0; part < 2 && status != FLEETKEM_FPGA_OK; part++)
        for (size_t i = 0; i < written[part]; i++) ((volatile uint8_t *)p->out[part])[i] = 0;
    return status;
}

static const struct lengths *lengths_of(fleetkem_fpga_set set) {
    size_t index = (size_t)set - 1;
    return index < sizeof LENGTHS / sizeof *LENGTHS ? &LENGTHS[index] : NULL;
}

fleetkem_fpga_status fleetkem_fpga_reset(const fleetkem_fpga *core) {
    if (!core) return FLEETKEM_FPGA_BAD_ARGUMENT;
    core->write(core->base, CONTROL, (core->read(core->base, CONTROL) & INTERRUPTS) | RESET);
    return wait_for(core, READY) ? FLEETKEM_FPGA_OK : FLEETKEM_FPGA_NO_ANSWER;
}

fleetkem_fpga_status fleetkem_fpga_keygen(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t seed[64], uint8_t *pk, size_t pk_len,
                                          uint8_t *sk, size_t sk_len) {
    const struct lengths *n = lengths_of(set);
    if (!n || pk_len != n->pk || (sk && sk_len != n->sk)) return FLEETKEM_FPGA_BAD_ARGUMENT;
    struct packets p = {{NULL, seed}, {0, 64}, {sk, pk}, {sk_len, pk_len}};
    return run(core, sk ? KEYGEN : KEYGEN | KEEP, set, &p);
}

fleetkem_fpga_status fleetkem_fpga_encaps(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t *pk, size_t pk_len, const uint8_t coins[32],
                                          uint8_t *ct, size_t ct_len, uint8_t secret[32]) {
    const struct lengths *n = lengths_of(set);
    if (!n || pk_len != n->pk || ct_len != n->ct) return FLEETKEM_FPGA_BAD_ARGUMENT;
    struct packets p = {{pk, coins}, {pk_len, 32}, {ct, secret}, {ct_len, 32}};
    return run(core, ENCAPS, set, &p);
}

fleetkem_fpga_status fleetkem_fpga_decaps(const fleetkem_fpga *core, fleetkem_fpga_set set,
                                          const uint8_t *sk, size_t sk_len, const uint8_t *ct,
                                          size_t ct_len, uint8_t secret[32]) {
    const struct lengths *n = lengths_of(set);
    if (!n || ct_len != n->ct || (sk && sk_len != n->sk)) return FLEETKEM_FPGA_BAD_ARGUMENT;
    struct packets p = {{sk, ct}, {sk_len, ct_len}, {NULL, secret}, {0, 32}};
    return run(core, sk ? DECAPS : DECAPS | KEEP, set, &p);
}
