//! Lazy reduction: how large values get, and so which layers must reduce.
//!
//! A 16-bit word holds 9q for q = 3329, 4q for 7681 and 2q for 12289, so each ring needs its own
//! schedule. These functions derive it at compile time from worst-case sizes.

const WORD: i32 = i16::MAX as i32;

/// The most that one `multiply_add` adds, and the most that the inverse NTT takes: two such
/// values can be added.
pub const PRODUCT: i32 = WORD / 2;

/// Which layers of a transform reduce, and how large its output can be.
#[derive(Clone, Copy)]
pub struct Reductions {
    layers: u32,
    pub output: i32,
}

impl Reductions {
    /// Whether `layer` reduces. Layer 0 joins the two halves of the polynomial.
    #[inline(always)]
    pub const fn at(self, layer: usize) -> bool {
        self.layers >> layer & 1 == 1
    }
}

/// The size after a Barrett reduction.
pub const fn reduced(q: i16) -> i32 {
    q as i32 / 2 + 1
}

/// The size of a decoded field, in range or not: the first operand of a product.
#[inline]
pub const fn field(q: i16) -> i32 {
    (2 << q.ilog2()) - 1
}

/// The size after a Montgomery multiplication by a centred constant.
pub const fn twiddled(q: i16, input: i32) -> i32 {
    ((input * (q as i32 / 2)) >> 16) + reduced(q)
}

/// The forward schedule, from inputs of size q. A butterfly gives a ± ζb, so a layer that would
/// overflow reduces a first.
pub const fn forward(q: i16, layers: usize) -> Reductions {
    let mut schedule = Reductions { layers: 0, output: q as i32 };
    let mut layer = 0;
    while layer < layers {
        let product = twiddled(q, schedule.output);
        if schedule.output + product > WORD {
            schedule.layers |= 1 << layer;
            schedule.output = reduced(q);
        }
        schedule.output += product;
        layer += 1;
    }
    schedule
}

/// The inverse schedule, from inputs of size `PRODUCT`. A butterfly gives a + b and ζ(b − a), so a
/// layer reduces its sums if the next could not add two of them. The last multiplies both halves.
pub const fn inverse(q: i16, layers: usize) -> Reductions {
    let mut schedule = Reductions { layers: 0, output: PRODUCT };
    let mut layer = layers - 1;
    while layer > 0 {
        schedule.output *= 2;
        if schedule.output > PRODUCT {
            schedule.layers |= 1 << layer;
            schedule.output = twiddled(q, schedule.output);
        }
        layer -= 1;
    }
    schedule.output = twiddled(q, 2 * schedule.output);
    assert!(schedule.output < q as i32);
    schedule
}

/// How many products of a field and an NTT output can share one Montgomery reduction and stay
/// within `PRODUCT`, when a slot has `slot_len` coefficients.
pub const fn max_terms(q: i16, ntt_output: i32, slot_len: usize) -> usize {
    let room = ((PRODUCT - reduced(q)) as i64) << 16;
    (room / (field(q) as i64 * ntt_output as i64)) as usize / slot_len
}
