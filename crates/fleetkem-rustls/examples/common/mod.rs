//! What the client and the server share.

use std::sync::Arc;

use fleetkem_rustls::{Group, with_only, with_standard_hybrids};
use rustls::CommonState;
use rustls::crypto::CryptoProvider;

pub type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

pub fn provider(names: &[String]) -> Result<Arc<CryptoProvider>> {
    #[allow(deprecated, reason = "it lacks post-quantum groups, which is what these lines add")]
    let ring = rustls::crypto::ring::default_provider();
    if names.is_empty() {
        return Ok(with_standard_hybrids(ring).into());
    }
    let find = |name: &String| Group::from_name(name).ok_or(format!("{name:?} is not a group"));
    Ok(with_only(ring, names.iter().map(find).collect::<Result<Vec<_>, _>>()?).into())
}

/// The group of a connection, and its kind of handshake.
pub fn describe(connection: &CommonState) -> String {
    let (Some(group), Some(kind)) =
        (connection.negotiated_key_exchange_group(), connection.handshake_kind())
    else {
        return "no key exchange".into();
    };
    match Group::from_code_point(group.name().into()) {
        Some(ours) => format!("{ours}, {kind:?}"),
        None => format!("{:?}, {kind:?}", group.name()),
    }
}
