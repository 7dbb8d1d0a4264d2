//! A multiplier's tree, as the first step to take at each length. `gf2x` takes the steps.

/// How a product is computed. `fleetkem-plan` chooses among the same methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "which methods win depends on the timings")]
pub enum Method {
    Leaf,
    Karatsuba2,
    Karatsuba3,
    Karatsuba5,
    Toom3,
}

/// The method for each length in limbs, from 0. Longer operands take Toom-3.
#[derive(Clone, Copy)]
pub struct MethodTable<'a>(pub &'a [Method]);

impl MethodTable<'_> {
    #[inline(always)]
    pub const fn method(self, limbs: usize) -> Method {
        if limbs < self.0.len() { self.0[limbs] } else { Method::Toom3 }
    }
}

/// A kernel's tables: for a lone product, and for two and four at once if it has the lanes.
#[derive(Clone, Copy)]
pub struct MethodTables<'a> {
    pub lone: MethodTable<'a>,
    pub pairs: Option<MethodTable<'a>>,
    pub fours: Option<MethodTable<'a>>,
}

/// Expands runs, each of which is a method and the last length it is used for.
pub const fn from_runs<const N: usize>(runs: &[(Method, usize)]) -> [Method; N] {
    let mut methods = [Method::Leaf; N];
    let (mut limbs, mut run) = (0, 0);
    while limbs < N {
        run += (limbs > runs[run].1) as usize;
        methods[limbs] = runs[run].0;
        limbs += 1;
    }
    methods
}
