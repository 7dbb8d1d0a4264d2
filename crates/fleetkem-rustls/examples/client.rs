//! A client that fetches a page from localhost twice. The second connection resumes the first.
//!
//!     cargo run -p fleetkem-rustls --example client -- CERTIFICATE PORT [GROUP...]
//!
//! It offers only the groups named, or else the standard hybrids and ring's classical groups.

mod common;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use common::Result;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [certificate, port, groups @ ..] = &arguments[..] else {
        return Err("usage: client CERTIFICATE PORT [GROUP...]".into());
    };
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(certificate)?)?;
    let config = ClientConfig::builder_with_provider(common::provider(groups)?)
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let config = Arc::new(config);

    for _ in 0..2 {
        let connection = ClientConnection::new(config.clone(), "localhost".try_into()?)?;
        let mut tls =
            StreamOwned::new(connection, TcpStream::connect(("127.0.0.1", port.parse()?))?);
        let mut page = String::new();
        tls.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
        tls.read_to_string(&mut page)?;
        println!("{}: {:?}", common::describe(&tls.conn), page.lines().next().unwrap_or_default());
    }
    Ok(())
}
