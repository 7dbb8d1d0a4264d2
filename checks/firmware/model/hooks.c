/* Unicorn hooks that record a run. In Python they would take minutes for HQC. */
#include <stdint.h>

#define SLOTS 16384

/* How often one basic block followed another. A block is its size << 32 | its address. */
struct edge {
    uint64_t from, to, count;
};

struct recording {
    uint64_t digest, last_block, edge_count;
    struct edge edges[SLOTS];
};

/* Set by tracer.py: uc_mem_read, uc_reg_read, uc_reg_write, and the status register's number. */
int (*read_memory)(void *engine, uint64_t address, void *bytes, uint64_t size);
int (*read_register)(void *engine, int number, void *value);
int (*write_register)(void *engine, int number, const void *value);
int status_register;

static uint64_t mix(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 29;
}

void on_block(void *engine, uint64_t address, uint32_t size, struct recording *recording) {
    (void)engine;
    uint64_t from = recording->last_block, to = (uint64_t)size << 32 | address;
    recording->last_block = to;
    recording->digest = mix(recording->digest, to);
    /* The caller reports a full table. */
    if (recording->edge_count == SLOTS) return;
    for (uint64_t slot = mix(mix(0, from), to);; slot++) {
        struct edge *edge = &recording->edges[slot % SLOTS];
        if (edge->count == 0) {
            *edge = (struct edge){from, to, 0};
            recording->edge_count++;
        }
        if (edge->from == from && edge->to == to) {
            edge->count++;
            return;
        }
    }
}

void on_access(void *engine, int direction, uint64_t address, int size, int64_t value,
               struct recording *recording) {
    (void)value;
    /* Unicorn 2.1 stores the IT state before this hook and never takes it back, so that code after
     * a conditional load or store would run as if still conditional. */
    const uint32_t it_bits = 0x0600fc00;
    uint32_t status;
    read_register(engine, status_register, &status);
    if (status & it_bits) {
        status &= ~it_bits;
        write_register(engine, status_register, &status);
    }
    uint64_t access = (uint64_t)direction << 48 | (uint64_t)size << 32 | address;
    recording->digest = mix(recording->digest, access);
}

/* Records which way an `it` goes, which the blocks do not show. */
void on_it(void *engine, uint64_t address, uint32_t size, struct recording *recording) {
    (void)size;
    uint8_t condition_and_mask;
    uint32_t status;
    read_memory(engine, address, &condition_and_mask, 1);
    read_register(engine, status_register, &status);
    uint32_t n = status >> 31, z = status >> 30 & 1, c = status >> 29 & 1, v = status >> 28 & 1;
    /* eq, cs, mi, vs, hi, ge, gt and al. The condition's last bit only inverts these. */
    uint32_t holds[8] = {z, c, n, v, c && !z, n == v, !z && n == v, 1};
    recording->digest = mix(recording->digest, address << 1 | holds[condition_and_mask >> 5]);
}
