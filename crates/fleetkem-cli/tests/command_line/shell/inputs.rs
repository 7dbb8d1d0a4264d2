//! Standard input, and inputs that are no files.

use base64ct::{Base64, Encoding};

use super::Shell;

#[test]
fn standard_streams_and_pasted_text_work() {
    let (folder, line) = Shell::after_exchange();
    let pasted = format!("\u{feff}{}\r\n", Base64::encode_string(&folder.read("ct")));
    folder.write("utf16", pasted.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.ok("decaps --key key --ct - <utf16"), line);
    assert_eq!(folder.ok("decaps --key - --ct ct <key"), line);
    folder.ok("decaps --key key --ct ct --secret - >secret");
    assert_eq!(hex::encode(folder.read("secret")), line.trim());

    folder.ok(
        "encaps --pub - --ct - --secret sent <pub | fleetkem decaps --key key --ct - --secret got",
    );
    assert_eq!(folder.read("sent"), folder.read("got"));
}

#[test]
fn what_cannot_be_read_is_named_with_the_cause() {
    let (folder, _) = Shell::after_exchange();
    for (command, message) in [
        ("decaps --key key --ct /dev/zero", "/dev/zero: too large"),
        ("inspect - </dev/zero", "standard input: too large"),
        ("inspect .", ".: cannot read: Is a directory"),
        ("inspect 'no\nsuch'", "no\\nsuch: cannot read: No such file"),
        ("decrypt --key key --in . --out out", ".: cannot read: Is a directory"),
    ] {
        folder.fails(1, command, message);
    }
}
