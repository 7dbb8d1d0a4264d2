//! The cost model made of measured times, from which the library's own trees come.

use std::collections::HashMap;
use std::str::FromStr;

use crate::search::{Model, Table, Totals, Weight};
use crate::{Error, MAX_WEIGHT, Method};

/// The library has a table for lengths up to this one, and splits longer operands by Toom-3.
pub(crate) const TABLE_LIMBS: usize = 512;

/// One of the library's base kernels. All have 128-bit limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Integer multiplications on bits spread apart.
    Portable,
    /// 128-bit PCLMULQDQ.
    Pclmul,
    /// 256-bit VPCLMULQDQ, with a different product in each 128-bit lane.
    Vpclmul,
    /// 512-bit VPCLMULQDQ, with four products at once. They are taken to cost what two do, as on
    /// Ice Lake, so it has no timings of its own.
    Vpclmul512,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: &[Self] = &[Self::Portable, Self::Pclmul, Self::Vpclmul, Self::Vpclmul512];

    /// Its name, which is also the library's.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Pclmul => "pclmulqdq",
            Self::Vpclmul => "vpclmulqdq",
            Self::Vpclmul512 => "vpclmulqdq-512",
        }
    }

    /// The kernel whose trees the library runs under this name. Arm's `pmull` takes PCLMULQDQ's.
    pub fn from_name(name: &str) -> Option<Self> {
        let own = Self::ALL.iter().copied().find(|kernel| kernel.name() == name);
        own.or((name == "pmull").then_some(Self::Pclmul))
    }
}

/// The row name of VPCLMULQDQ with both lanes in use. The kernel's own name is for a lone product.
const PAIRS: &str = "vpclmulqdq-pairs";

/// How long each kernel takes for each leaf and each step.
///
/// It is parsed from lines of `KERNEL METHOD NANOSECONDS...`, where `#` starts a comment. A leaf's
/// line has the times for 1, 2, … limbs. A step's line has a fixed time and a time for each limb,
/// neither of which includes the sub-products. The fixed time may be negative, since a product timed
/// alone also pays for the call from outside.
#[derive(Clone, Debug)]
pub struct Timings(HashMap<&'static str, Times>);

#[derive(Clone, Debug)]
struct Times {
    leaves: Vec<f64>,
    steps: HashMap<Method, [f64; 2]>,
}

impl Timings {
    /// The measurements behind the trees that the library ships with.
    pub fn library() -> Self {
        include_str!("timings.txt").parse().expect("the tests parse this file")
    }

    pub(crate) fn search(&self, kernel: Kernel, limbs: usize) -> Table {
        let (row, pairs) = match kernel {
            Kernel::Portable | Kernel::Pclmul => (kernel, None),
            Kernel::Vpclmul => (kernel, Some(self.search_row(PAIRS, limbs, None))),
            Kernel::Vpclmul512 => {
                let fours = self.search_row(PAIRS, limbs, None);
                (Kernel::Vpclmul, Some(self.search_row(PAIRS, limbs, Some(fours))))
            }
        };
        self.search_row(row.name(), limbs, pairs)
    }

    fn search_row(&self, row: &str, limbs: usize, pairs: Option<Table>) -> Table {
        let times = &self.0[row];
        Table::search(&Measured { times, shapes: leaf_shapes(times.leaves.len()) }, limbs, pairs)
    }

    pub(crate) fn longest_leaf(&self) -> usize {
        self.0.values().map(|times| times.leaves.len()).max().unwrap_or(1)
    }
}

/// The trees inside leaves. Sums are cheap in registers, so these have the fewest products.
pub(crate) fn leaf_shapes(limbs: usize) -> Table {
    Table::search(&Weight(MAX_WEIGHT), limbs, None)
}

struct Measured<'a> {
    times: &'a Times,
    shapes: Table,
}

impl Model for Measured<'_> {
    fn leaf(&self, limbs: usize) -> Option<Totals> {
        let &nanoseconds = self.times.leaves.get(limbs - 1)?;
        Some(Totals { nanoseconds, ..self.shapes.totals(limbs) })
    }

    fn step_time(&self, method: Method, limbs: usize) -> Option<f64> {
        let [fixed, per_limb] = self.times.steps[&method];
        (limbs <= TABLE_LIMBS || method == Method::Toom3).then_some(fixed + per_limb * limbs as f64)
    }

    fn cost(&self, totals: Totals) -> f64 {
        totals.nanoseconds
    }
}

impl FromStr for Timings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let row = |kernel: &str, method: Method| {
            let fault = |what| Error::Timings(format!("{kernel} {}: {what}", method.name()));
            let mut lines = text.lines().filter_map(|line| {
                let mut words = line.split('#').next()?.split_whitespace();
                (words.next()? == kernel && words.next()? == method.name()).then_some(words)
            });
            let (Some(words), None) = (lines.next(), lines.next()) else {
                return Err(fault("there must be one such line"));
            };
            let time = |word: &str| word.parse().ok().filter(|time| (-1e12..1e12).contains(time));
            let times: Option<Vec<f64>> = words.map(time).collect();
            let counts = if method == Method::Leaf { 1..=TABLE_LIMBS } else { 2..=2 };
            match times {
                Some(times) if counts.contains(&times.len()) => Ok(times),
                Some(_) => Err(fault("wrong number of times")),
                None => Err(fault("a time must be a number below 10^12")),
            }
        };
        let times = |kernel| {
            let step = |method| row(kernel, method).map(|times| (method, [times[0], times[1]]));
            let steps = Method::SPLITS.into_iter().map(step).collect::<Result<_, _>>()?;
            Ok((kernel, Times { leaves: row(kernel, Method::Leaf)?, steps }))
        };
        let kernels = [Kernel::Portable, Kernel::Pclmul, Kernel::Vpclmul].map(Kernel::name);
        kernels.into_iter().chain([PAIRS]).map(times).collect::<Result<_, _>>().map(Self)
    }
}
