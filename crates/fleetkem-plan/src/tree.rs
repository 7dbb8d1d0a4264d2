//! A planned product.

use std::ops::RangeInclusive;

use crate::search::{Model, Table, Weight};
use crate::{Error, Kernel, MAX_BITS, MAX_WEIGHT, Method, Timings};

/// The cheapest way to multiply two polynomials of one length. `Display` draws it as text.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) bits: usize,
    pub(crate) basis: Basis,
    pub(crate) cost: f64,
    root: Node,
}

/// Where a tree's costs came from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Basis {
    Weight(f64),
    Measured(Kernel),
}

/// A product and everything below it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// How many times its parent calls it. The totals are for one call.
    pub count: u64,
    /// The length of each operand.
    pub limbs: usize,
    /// How many products a call computes, one in each lane: 1, 2 or 4. Its totals count them as one.
    pub lanes: usize,
    /// Whether that is more than one.
    pub paired: bool,
    /// The first step.
    pub method: Method,
    /// Products of two limbs, in all.
    pub products: u64,
    /// XORs of two limbs, in all, as the paper counts them.
    pub xors: u64,
    /// The sub-products, longest first.
    pub children: Vec<Node>,
}

impl Basis {
    pub(crate) fn limb_bits(self) -> usize {
        match self {
            Self::Weight(_) => 256,
            Self::Measured(_) => 128,
        }
    }

    fn limbs(self, bits: usize) -> Result<usize, Error> {
        (1..=MAX_BITS).contains(&bits).then(|| bits.div_ceil(self.limb_bits())).ok_or(Error::Length)
    }
}

impl Tree {
    /// Plans by the paper's model: limbs have 256 bits, and their product costs `weight` XORs.
    pub fn weighted(bits: usize, weight: f64) -> Result<Self, Error> {
        let basis = Basis::Weight(weight);
        let limbs = basis.limbs(bits)?;
        if !(weight > 0.0 && weight <= MAX_WEIGHT) {
            return Err(Error::Weight);
        }
        let table = Table::search(&Weight(weight), limbs, None);
        let cost = Weight(weight).cost(table.totals(limbs));
        Ok(Self { bits, basis, cost, root: table.root(limbs) })
    }

    /// Plans for one of the library's kernels. With [`Timings::library`], this is the tree that the
    /// library runs.
    pub fn measured(bits: usize, kernel: Kernel, timings: &Timings) -> Result<Self, Error> {
        let basis = Basis::Measured(kernel);
        let limbs = basis.limbs(bits)?;
        let table = timings.search(kernel, limbs);
        Ok(Self { bits, basis, cost: table.totals(limbs).nanoseconds, root: table.root(limbs) })
    }

    /// The distinct trees that win at whole weights in a range, each with the weights where it does.
    /// A tree's cost is that at its first weight.
    pub fn sweep(
        bits: usize,
        weights: RangeInclusive<u32>,
    ) -> Result<Vec<(RangeInclusive<u32>, Self)>, Error> {
        let (mut first, last) = weights.into_inner();
        Self::weighted(bits, last.into())?;
        let at = |weight: u32| Self::weighted(bits, weight.into());
        let mut trees = Vec::new();
        while first <= last {
            let tree = at(first)?;
            // Costs are linear in the weight, so the weights where a tree wins are an interval.
            let (mut wins, mut bound) = (first, last);
            while wins < bound {
                let middle = bound - (bound - wins) / 2;
                if at(middle)?.root == tree.root { wins = middle } else { bound = middle - 1 }
            }
            trees.push((first..=wins, tree));
            first = wins + 1;
        }
        Ok(trees)
    }

    /// The whole product.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// What was minimised: weight × products + XORs, or nanoseconds.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Each distinct product in the tree once, longest first.
    pub fn distinct_nodes(&self) -> Vec<&Node> {
        let mut nodes = vec![&self.root];
        let mut visited = 0;
        while let Some(&node) = nodes.get(visited) {
            for child in &node.children {
                if !nodes.iter().any(|seen| seen.identity() == child.identity()) {
                    nodes.push(child);
                }
            }
            visited += 1;
        }
        nodes.sort_by_key(|node| std::cmp::Reverse(node.identity()));
        nodes
    }
}

impl Node {
    /// Nodes of one tree that agree in this have the same subtree.
    pub(crate) fn identity(&self) -> (usize, usize) {
        (self.limbs, self.lanes)
    }
}
