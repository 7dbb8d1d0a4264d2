//! Decrypting any bytes gives an error of one line, and no text that was not encrypted.

use std::sync::LazyLock;

use fleetkem::PrivateKey;

static KEY: LazyLock<PrivateKey> = LazyLock::new(|| {
    PrivateKey::import_any(include_bytes!("../../../fleetkem/tests/data/formats/X-Wing.identity"))
        .unwrap()
});

/// Returns whether `file` opens with the stored identity.
pub fn opens(file: &[u8]) -> bool {
    let mut text = Vec::new();
    let result = fleetkem_age::decrypt([&*KEY], file, &mut text);
    let message = result.as_ref().err().map(ToString::to_string);
    assert!(message.is_none_or(|message| !message.contains(char::is_control)));
    // The files that were made for this key hold nothing else.
    assert!(text == b"from age 1.3.2\n" || text.iter().all(|&byte| byte == 0));
    result.is_ok()
}
