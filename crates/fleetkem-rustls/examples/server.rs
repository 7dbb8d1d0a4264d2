//! A server on loopback that tells each client the group of its connection.
//!
//!     cargo run -p fleetkem-rustls --example server -- CERTIFICATE KEY PORT [GROUP...]
//!
//! It takes only the groups named, or else the standard hybrids and ring's classical groups.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use common::Result;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [certificate, key, port, groups @ ..] = &arguments[..] else {
        return Err("usage: server CERTIFICATE KEY PORT [GROUP...]".into());
    };
    let chain = CertificateDer::pem_file_iter(certificate)?.collect::<Result<_, _>>()?;
    let config = ServerConfig::builder_with_provider(common::provider(groups)?)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, PrivateKeyDer::from_pem_file(key)?)?;
    let config = Arc::new(config);

    let listener = TcpListener::bind(("127.0.0.1", port.parse()?))?;
    println!("ACCEPT {}", listener.local_addr()?);
    for socket in listener.incoming() {
        if let Err(error) = answer(config.clone(), socket?) {
            eprintln!("{error}");
        }
    }
    Ok(())
}

fn answer(config: Arc<ServerConfig>, socket: TcpStream) -> Result<()> {
    let mut tls = StreamOwned::new(ServerConnection::new(config)?, socket);
    for line in BufReader::new(&mut tls).lines() {
        if line?.is_empty() {
            break;
        }
    }
    let page = format!("HTTP/1.0 200 ok\r\n\r\n{}\n", common::describe(&tls.conn));
    tls.write_all(page.as_bytes())?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}
