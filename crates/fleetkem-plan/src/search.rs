//! The dynamic programme: the best tree for a length is the cheapest method on top of the best
//! trees for shorter lengths.

use crate::method::{Method, Split};
use crate::tree::Node;

/// The totals of a tree.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub products: u64,
    pub xors: u64,
    /// Stays 0 under the paper's model.
    pub nanoseconds: f64,
}

/// What the search needs to know of a machine.
pub trait Model {
    /// The base kernel's product of this length, if it has one.
    fn leaf(&self, limbs: usize) -> Option<Totals>;
    /// The time of a step apart from its sub-products, or `None` to rule the step out.
    fn step_time(&self, method: Method, limbs: usize) -> Option<f64>;
    /// The quantity to minimise.
    fn cost(&self, totals: Totals) -> f64;
}

/// The paper's model: a product of two limbs costs this many XORs.
pub struct Weight(pub f64);

impl Model for Weight {
    fn leaf(&self, limbs: usize) -> Option<Totals> {
        (limbs == 1).then(|| Totals { products: 1, ..Totals::default() })
    }

    fn step_time(&self, _: Method, _: usize) -> Option<f64> {
        Some(0.0)
    }

    fn cost(&self, totals: Totals) -> f64 {
        self.0 * totals.products as f64 + totals.xors as f64
    }
}

/// The best first step at every length up to some bound.
pub struct Table {
    /// From length 1.
    best: Vec<(Method, Totals)>,
    /// The table for two products at once, if a lone product can pair up its sub-products.
    pairs: Option<Box<Table>>,
}

impl Table {
    pub fn search(model: &impl Model, limbs: usize, pairs: Option<Self>) -> Self {
        let mut table = Self { best: Vec::with_capacity(limbs), pairs: pairs.map(Box::new) };
        for length in 1..=limbs {
            let leaf = model.leaf(length).map(|totals| (Method::Leaf, totals));
            let splits =
                Method::SPLITS.map(|method| Some((method, table.price(model, method, length)?)));
            // Ties go to fewer XORs, then to the simpler method.
            let best =
                leaf.into_iter().chain(splits.into_iter().flatten()).min_by(|(_, a), (_, b)| {
                    model.cost(*a).total_cmp(&model.cost(*b)).then(a.xors.cmp(&b.xors))
                });
            table.best.push(best.expect("every model allows some method at every length"));
        }
        table
    }

    fn price(&self, model: &impl Model, method: Method, limbs: usize) -> Option<Totals> {
        let split = method.split(limbs)?;
        let nanoseconds = model.step_time(method, limbs)?;
        let mut sum = Totals { products: 0, xors: split.xors, nanoseconds };
        for (calls, length, pairs) in self.calls(method, &split) {
            let (_, each) = pairs.unwrap_or(self).best[length - 1];
            sum.products += calls * each.products;
            sum.xors += calls * each.xors;
            sum.nanoseconds += calls as f64 * each.nanoseconds;
        }
        Some(sum)
    }

    /// The calls that a step makes: how many, of what length, and to which table if to pairs.
    fn calls(&self, method: Method, split: &Split) -> Vec<(u64, usize, Option<&Self>)> {
        let pairs = self.pairs.as_deref().filter(|_| method.pairs_up());
        let calls = split.products.iter().flat_map(|&(count, length)| {
            let paired = if pairs.is_some() { count / 2 } else { 0 };
            [(paired, length, pairs), (count - 2 * paired, length, None)]
        });
        calls.filter(|&(count, ..)| count > 0).collect()
    }

    pub fn totals(&self, limbs: usize) -> Totals {
        self.best[limbs - 1].1
    }

    /// The methods, from length 1.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.best.iter().map(|&(method, _)| method)
    }

    pub fn pairs(&self) -> Option<&Self> {
        self.pairs.as_deref()
    }

    pub fn root(&self, limbs: usize) -> Node {
        self.node(1, limbs, 1)
    }

    fn node(&self, count: u64, limbs: usize, lanes: usize) -> Node {
        let (method, Totals { products, xors, .. }) = self.best[limbs - 1];
        let calls = method.split(limbs).map(|split| self.calls(method, &split));
        let children = calls.into_iter().flatten().map(|(count, length, pairs)| {
            pairs.unwrap_or(self).node(
                count,
                length,
                if pairs.is_some() { 2 * lanes } else { lanes },
            )
        });
        let (paired, children) = (lanes > 1, children.collect());
        Node { count, limbs, lanes, paired, method, products, xors, children }
    }
}
