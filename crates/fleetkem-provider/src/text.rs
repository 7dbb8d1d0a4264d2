//! A key as `openssl pkey -text` shows it, laid out like OpenSSL 3.5's ML-KEM keys.

use zeroize::Zeroizing;

use crate::key::Key;

const BYTES_TO_A_LINE: usize = 15;

pub fn of(key: &Key, with_private: bool) -> Zeroizing<Vec<u8>> {
    let parts = key.parts();
    let private = parts.private.filter(|_| with_private);
    let seed = parts.seed.filter(|_| with_private);
    let expanded = private.filter(|private| seed.is_none_or(|seed| seed.len() != private.len()));
    let shown = [("seed:", seed), ("dk:", expanded), ("ek:", parts.public)];
    let kind = if private.is_some() { "Private" } else { "Public" };

    let title = format!("{} {kind}-Key:", key.key_type().name());
    // Room for all of it, as growing would leave a copy behind.
    let room: usize = shown.iter().map(|(_, part)| 16 + 4 * part.map_or(0, <[u8]>::len)).sum();
    let mut text = Zeroizing::new(Vec::with_capacity(title.len() + room));
    text.extend(title.bytes());
    for (label, part) in shown {
        let Some(part) = part else { continue };
        text.push(b'\n');
        text.extend(label.bytes());
        for line in part.chunks(BYTES_TO_A_LINE) {
            text.extend(b"\n    ");
            for byte in line.chunks(1) {
                let at = text.len();
                text.extend(b"00:");
                base16ct::lower::encode(byte, &mut text[at..]).expect("there is room");
            }
        }
        text.pop();
    }
    text.push(b'\n');
    text
}
