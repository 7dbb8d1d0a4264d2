//! Whole handshakes on loopback between our groups and those of rustls's `aws-lc-rs` provider.
//! `scripts/test provider/aws-lc` runs this.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use fleetkem_rustls::{Group, kx_group};
use rustls::HandshakeKind::{self, Full, FullWithHelloRetryRequest, Resumed};
use rustls::crypto::aws_lc_rs;
use rustls::{ClientConnection, NamedGroup, ServerConnection, StreamOwned};

use crate::endpoints::{Groups, Result, configure};

/// The group and kind of a first connection, and of a second.
fn connect_twice(client: Groups, server: Groups) -> Result<Vec<(NamedGroup, HandshakeKind)>> {
    let (client, server) = configure(client, server)?;
    let (client, server) = (Arc::new(client), Arc::new(server));

    let listener = TcpListener::bind("127.0.0.1:0")?;
    let connect = |_| {
        let connection = ClientConnection::new(client.clone(), "localhost".try_into()?)?;
        let mut ours = StreamOwned::new(connection, TcpStream::connect(listener.local_addr()?)?);
        let mut theirs =
            StreamOwned::new(ServerConnection::new(server.clone())?, listener.accept()?.0);
        let serving = std::thread::spawn(move || theirs.write_all(b"!"));
        ours.read_exact(&mut [0])?;
        serving.join().unwrap()?;
        let group = ours.conn.negotiated_key_exchange_group().unwrap().name();
        Ok((group, ours.conn.handshake_kind().unwrap()))
    };
    (0..2).map(connect).collect()
}

#[test]
fn every_shared_group_connects_retries_and_resumes() -> Result<()> {
    let mut shared = Vec::new();
    for &theirs in aws_lc_rs::ALL_KX_GROUPS {
        let Some(group) = Group::from_code_point(theirs.name().into()) else { continue };
        let (ours, name) = (kx_group(group), theirs.name());
        // A client sends a share for its first post-quantum group, and for its first other one.
        let unwanted = match name.post_quantum_secure() {
            true => kx_group(Group::MlKem512),
            false => aws_lc_rs::kx_group::X25519,
        };
        for (client, server) in [(ours, theirs), (theirs, ours)] {
            assert_eq!(connect_twice(&[client], &[server])?, [(name, Full), (name, Resumed)]);
            let retried = connect_twice(&[unwanted, client], &[server])?;
            assert_eq!(retried, [(name, FullWithHelloRetryRequest), (name, Resumed)]);
        }
        shared.push(group);
    }
    assert!(shared.contains(&Group::X25519MlKem768) && shared.contains(&Group::SecP256r1MlKem768));
    Ok(())
}
