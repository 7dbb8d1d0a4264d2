//! A tree as text, JSON and Graphviz.

use std::collections::HashSet;
use std::fmt;

use serde_json::{Value, json};

use crate::tree::{Basis, Node, Tree};

impl Tree {
    /// One JSON object, with the totals in `products` and `xors`, and nested nodes in `tree`.
    pub fn to_json(&self) -> String {
        let root = self.root();
        let mut object = json!({
            "bits": self.bits,
            "limb_bits": self.basis.limb_bits(),
            "limbs": root.limbs,
            "products": root.products,
            "xors": root.xors,
            "tree": root.to_json(),
        });
        let number = |x: f64| if x.fract() == 0.0 { json!(x as u64) } else { json!(x) };
        match self.basis {
            Basis::Weight(weight) => {
                object["weight"] = number(weight);
                object["cost"] = number(self.cost);
            }
            Basis::Measured(kernel) => {
                object["kernel"] = kernel.name().into();
                object["estimated_ns"] = number(self.cost.round());
            }
        }
        object.to_string()
    }

    /// A Graphviz graph with a box for each distinct product, and the number of calls on each edge.
    pub fn to_dot(&self) -> String {
        let name = |node: &Node| format!("{}{}", ["n", "pair", "four"][node.lanes / 2], node.limbs);
        let mut dot =
            format!("digraph plan {{\n  label=\"{}\";\n  node [shape=box];\n", self.title());
        for node in self.distinct_nodes() {
            let label = [&node.length(), node.method.name(), &node.totals()].join("\\n");
            dot += &format!("  {} [label=\"{label}\"];\n", name(node));
            for child in &node.children {
                dot +=
                    &format!("  {} -> {} [label=\"{}\"];\n", name(node), name(child), child.count);
            }
        }
        dot + "}\n"
    }

    fn title(&self) -> String {
        let cost = match self.basis {
            Basis::Weight(weight) => format!("weight {weight}: cost {}", self.cost),
            Basis::Measured(kernel) => {
                format!("{} kernel: an estimated {:.0} ns", kernel.name(), self.cost)
            }
        };
        format!(
            "{} in {}-bit limbs, {cost}",
            counted(self.bits as u64, "bit"),
            self.basis.limb_bits()
        )
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        self.root().draw(f, "", &mut HashSet::new())
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Node {
    fn length(&self) -> String {
        counted(self.limbs as u64, "limb") + ["", ", paired", ", in fours"][self.lanes / 2]
    }

    fn totals(&self) -> String {
        format!("{}, {}", counted(self.products, "product"), counted(self.xors, "XOR"))
    }

    fn to_json(&self) -> Value {
        json!({
            "count": self.count,
            "limbs": self.limbs,
            "lanes": self.lanes,
            "paired": self.paired,
            "method": self.method.name(),
            "products": self.products,
            "xors": self.xors,
            "children": self.children.iter().map(Self::to_json).collect::<Value>(),
        })
    }

    fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        indent: &str,
        drawn: &mut HashSet<(usize, usize)>,
    ) -> fmt::Result {
        write!(f, "{}: {} ({})", self.length(), self.method.name(), self.totals())?;
        if !drawn.insert(self.identity()) && !self.children.is_empty() {
            return writeln!(f, " as above");
        }
        writeln!(f)?;
        for (index, child) in self.children.iter().enumerate() {
            let (branch, below) = if index + 1 == self.children.len() {
                ("└─", "   ")
            } else {
                ("├─", "│  ")
            };
            write!(f, "{indent}{branch} {} × ", child.count)?;
            child.draw(f, &format!("{indent}{below}"), drawn)?;
        }
        Ok(())
    }
}
