//! rustls's key-exchange groups, ours and those of its `aws-lc-rs` provider: all that a client and a
//! server do with one in a handshake, each drawing its own randomness.

#[cfg(test)]
mod handshakes;

use std::hint::black_box;

use fleetkem_rustls::{Group, kx_group};
use harness::{Work, Worker};
use rustls::crypto::{SupportedKxGroup, aws_lc_rs};

fn exchange(client: &dyn SupportedKxGroup, server: &dyn SupportedKxGroup) -> bool {
    let started = client.start().unwrap();
    let answer = server.start_and_complete(started.pub_key()).unwrap();
    started.complete(&answer.pub_key).unwrap().secret_bytes() == answer.secret.secret_bytes()
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    for &theirs in aws_lc_rs::ALL_KX_GROUPS {
        let Some(group) = Group::from_code_point(theirs.name().into()) else { continue };
        let ours = kx_group(group);
        assert!(exchange(ours, theirs) && exchange(theirs, ours), "{group}: the secrets differ");
        for (name, side) in [("fleetkem-rustls", ours), ("aws-lc-rs", theirs)] {
            worker.case([group.name(), name, "rustls", "exchange"], move || {
                Work::repeat(move |_| assert!(exchange(black_box(side), side)))
            });
        }
    }
    // The classical exchange that the usual hybrid replaces.
    worker.case(["X25519", "aws-lc-rs", "rustls", "exchange"], || {
        let classical = aws_lc_rs::kx_group::X25519;
        Work::repeat(move |_| assert!(exchange(black_box(classical), classical)))
    });
    worker.serve()
}
