//! Rewrites the library's trees and the shapes of its leaves from `src/timings.txt`.

use std::fs;
use std::path::Path;

use fleetkem_plan::{Timings, leaf_source, library_source};

fn main() -> std::io::Result<()> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fleetkem/src");
    let timings = Timings::library();
    fs::write(library.join("hqc/gf2x/shapes.rs"), leaf_source(&timings))?;
    fs::write(library.join("backend/carryless/trees.rs"), library_source(&timings))
}
