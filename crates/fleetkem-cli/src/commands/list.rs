//! `fleetkem list`.

use fleetkem::Algorithm;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::files::print;

/// Show the algorithms, with their sizes, claimed security and standing
#[derive(clap::Args)]
pub struct List {
    /// Print a JSON list with one object for each algorithm
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        if self.json {
            let rows: Value = Algorithm::ALL.iter().copied().map(facts).collect();
            return print(&format!("{rows:#}\n"));
        }
        print(&table())
    }
}

fn facts(algorithm: Algorithm) -> Value {
    json!({
        "name": algorithm.name(),
        "family": algorithm.family(),
        "revision": algorithm.revision(),
        "standing": algorithm.standing().to_string(),
        "claimed_security": algorithm.claimed_security(),
        "caveat": algorithm.caveat(),
        "default": algorithm == Algorithm::default(),
        "oid": algorithm.oid(),
        "public_key_bytes": algorithm.public_key_len(),
        "private_key_bytes": algorithm.private_key_len(),
        "ciphertext_bytes": algorithm.ciphertext_len(),
        "shared_secret_bytes": algorithm.shared_secret_len(),
        "seed_bytes": algorithm.seed_len(),
        "coins_bytes": algorithm.coins_len(),
    })
}

fn table() -> String {
    let line = |[name, public, private, ciphertext, security, standing]: [&str; 6]| {
        format!(
            "{name:<24} {public:>6} {private:>7} {ciphertext:>10}  {security:<31}  {standing}\n"
        )
    };
    let mut table =
        line(["Algorithm", "Public", "Private", "Ciphertext", "Claimed security", "Standing"]);
    let mut notes = String::from("\nSizes are in bytes.\n");
    for &algorithm in Algorithm::ALL {
        let default = if algorithm == Algorithm::default() { " (the default)" } else { "" };
        table += &line([
            algorithm.name(),
            &algorithm.public_key_len().to_string(),
            &algorithm.private_key_len().to_string(),
            &algorithm.ciphertext_len().to_string(),
            algorithm.claimed_security(),
            &format!("{}{default}", algorithm.standing()),
        ]);
        if let Some(caveat) = algorithm.caveat() {
            notes += &format!("{algorithm}: {caveat}.\n");
        }
    }
    table + &notes
}
