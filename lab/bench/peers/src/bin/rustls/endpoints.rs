//! A client and a server of TLS 1.3, which differ from rustls's `aws-lc-rs` provider only in their
//! groups. The certificate and its key are in the file that `IDENTITY` names.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore, ServerConfig};

pub type Groups<'a> = &'a [&'static dyn SupportedKxGroup];
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub fn configure(client: Groups, server: Groups) -> Result<(ClientConfig, ServerConfig)> {
    let provider = |groups: Groups| {
        Arc::new(CryptoProvider { kx_groups: groups.into(), ..aws_lc_rs::default_provider() })
    };
    let identity = std::env::var("IDENTITY")?;
    let certificate = CertificateDer::from_pem_file(&identity)?;
    let mut roots = RootCertStore::empty();
    roots.add(certificate.clone())?;
    let versions = &[&rustls::version::TLS13];
    let client = ClientConfig::builder_with_provider(provider(client));
    let client = client.with_protocol_versions(versions)?.with_root_certificates(roots);
    let server = ServerConfig::builder_with_provider(provider(server));
    let server = server.with_protocol_versions(versions)?.with_no_client_auth();
    let key = PrivateKeyDer::from_pem_file(&identity)?;
    Ok((client.with_no_client_auth(), server.with_single_cert(vec![certificate], key)?))
}
