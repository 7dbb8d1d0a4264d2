//! `fleetkem plan`.

use fleetkem::{Backend, gf2x};
use fleetkem_plan::{Error, Kernel, MAX_BITS, Timings, Tree};

use crate::failure::Failure;
use crate::files::print;

/// Show the cheapest Karatsuba and Toom-Cook tree for multiplying binary polynomials
#[derive(clap::Args)]
pub struct Plan {
    #[arg(long, value_name = "N", help = format!("The length of each operand, from 1 to {MAX_BITS} bits"))]
    bits: usize,

    /// Use the paper's model: 256-bit limbs, whose product costs W XORs [default: the tree that the library uses here]
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,

    /// Print a JSON object with `products`, `xors` and `tree`
    #[arg(long, conflicts_with = "dot")]
    json: bool,

    /// Print a Graphviz graph
    #[arg(long)]
    dot: bool,
}

impl Plan {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let tree = match self.weight {
            Some(weight) => Tree::weighted(self.bits, weight),
            None => Tree::measured(self.bits, kernel(backend)?, &Timings::library()),
        };
        let tree = tree.map_err(|error| match error {
            Error::Weight => Failure::usage(format_args!("--weight: {error}")),
            // A length of 0 makes no sense. A great one does, and is only refused.
            _ if self.bits == 0 => Failure::usage(format_args!("--bits: {error}")),
            _ => Failure::about("--bits", error),
        })?;
        print(&match (self.json, self.dot) {
            (true, _) => tree.to_json() + "\n",
            (_, true) => tree.to_dot(),
            _ => tree.to_string(),
        })
    }
}

fn kernel(backend: Backend) -> Result<Kernel, Failure> {
    let name = gf2x::kernel_name(backend)?;
    Kernel::from_name(name)
        .ok_or_else(|| Failure::new(format_args!("no timings for the {name} kernel")))
}
