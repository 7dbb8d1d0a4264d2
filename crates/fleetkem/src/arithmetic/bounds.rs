//! Lazy reduction: how large values get, and so which layers must reduce.
//!
//! A 16-bit word holds 9q for q = 3329, 4q for 7681 and 2q for 12289, so each ring needs its own
//! schedule. These functions derive it at compile time from worst-case sizes.

pub const WORD: i32 = i16::MAX as i32;

/// The most that the inverse NTT takes: two such values can be added.
pub const PRODUCT: i32 = WORD / 2;

/// Which layers of a transform reduce, and how large its output can be.
#[derive(Clone, Copy)]
pub struct Reductions {
    /// A bit for each layer that reduces.
    pub layers: u32,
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

/// The size after one Montgomery reduction of `count` products of a field and a value of size
/// `operand`. A term of `multiply_add` makes one for each coefficient of a slot.
pub const fn products(q: i16, count: usize, operand: i32) -> i32 {
    ((count as i64 * field(q) as i64 * operand as i64) >> 16) as i32 + reduced(q) + 1
}

/// How many terms with an NTT's output can share one reduction, and stay within `PRODUCT`.
pub const fn max_terms(q: i16, ntt_output: i32, slot_len: usize) -> usize {
    let mut terms = 0;
    while products(q, (terms + 1) * slot_len, ntt_output) <= PRODUCT {
        terms += 1;
    }
    terms
}
