//! Rewrites the library's trees from `src/timings.txt`.

use fleetkem_plan::{Timings, library_source};

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../fleetkem/src/gf2x/trees.rs");
    std::fs::write(path, library_source(&Timings::library()))
}
