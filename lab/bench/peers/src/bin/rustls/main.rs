//! rustls's key-exchange groups, ours and those of its `aws-lc-rs` provider: all that a client and a
//! server do with one in a handshake, each drawing its own randomness, and whole handshakes.

mod endpoints;
#[cfg(test)]
mod handshakes;

use std::hint::black_box;
use std::sync::Arc;

use fleetkem_rustls::{Group, kx_group};
use harness::{Work, Worker};
use rustls::client::Resumption;
use rustls::crypto::{SupportedKxGroup, aws_lc_rs};
use rustls::{ClientConnection, Connection, ServerConnection};

fn exchange(client: &dyn SupportedKxGroup, server: &dyn SupportedKxGroup) -> bool {
    let started = client.start().unwrap();
    let answer = server.start_and_complete(started.pub_key()).unwrap();
    started.complete(&answer.pub_key).unwrap().secret_bytes() == answer.secret.secret_bytes()
}

/// Full handshakes through memory, without tickets.
fn handshakes(group: &'static dyn SupportedKxGroup) -> Work {
    let (mut client, mut server) = endpoints::configure(&[group], &[group]).unwrap();
    (client.resumption, server.send_tls13_tickets) = (Resumption::disabled(), Default::default());
    let (client, server, mut wire) = (Arc::new(client), Arc::new(server), Vec::new());
    Work::repeat(move |_| {
        let client = ClientConnection::new(client.clone(), "localhost".try_into().unwrap());
        let server = ServerConnection::new(server.clone());
        let mut sides: [Connection; 2] = [client.unwrap().into(), server.unwrap().into()];
        while sides.iter().any(|side| side.is_handshaking()) {
            wire.clear();
            while sides[0].wants_write() {
                sides[0].write_tls(&mut wire).unwrap();
            }
            let mut unread = &wire[..];
            while !unread.is_empty() {
                sides[1].read_tls(&mut unread).unwrap();
                sides[1].process_new_packets().unwrap();
            }
            sides.swap(0, 1);
        }
    })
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
        let job = format!("A TLS handshake, {group}");
        for (name, side) in [("fleetkem", ours), ("aws-lc-rs", theirs)] {
            worker.case([&job, name, "from Rust", "handshake"], move || handshakes(side));
        }
    }
    // The classical exchange that the usual hybrid replaces.
    worker.case(["X25519", "aws-lc-rs", "rustls", "exchange"], || {
        let classical = aws_lc_rs::kx_group::X25519;
        Work::repeat(move |_| assert!(exchange(black_box(classical), classical)))
    });
    worker.serve()
}
