//! Secrets that were typed where they do not belong. No message may repeat them.

use std::env;

use crate::failure::Failure;

/// The arguments, with `--option=` taken off.
fn values() -> impl Iterator<Item = String> {
    env::args_os().skip(1).map(|argument| {
        let argument = argument.to_string_lossy();
        let value = argument.strip_prefix("--").and_then(|option| option.split_once('='));
        value.map_or(&*argument, |(_, value)| value).to_owned()
    })
}

/// Refuses an argument that is a private key, as from `--key "$(cat FILE)"`.
pub fn refuse_private_keys() -> Result<(), Failure> {
    let is_key = |value: String| {
        let has = |mark: &str| value.split_once(mark).is_some_and(|(_, rest)| rest.len() >= 40);
        ["AGE-SECRET-KEY-", "AGE-PLUGIN-", "PRIVATE KEY--"].into_iter().any(has)
    };
    let cause = "a private key was given where a file is wanted: name its file, or - to read it \
                 from standard input. Other users and the shell's history may have seen it";
    if values().any(is_key) { Err(Failure::usage(cause)) } else { Ok(()) }
}

/// `message` without the arguments that name no file and may be a seed or a key in hex or base64.
pub fn without_secrets(message: &str) -> String {
    let has_long_word = |value: &String| {
        let has = |word: &str, class: fn(&u8) -> bool| word.bytes().any(|byte| class(&byte));
        let is_base64 = |word: &str| {
            word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_".contains(&byte))
                && has(word, u8::is_ascii_uppercase)
                && has(word, u8::is_ascii_lowercase)
                && word.matches('/').count() <= 2 + word.len() / 16
        };
        let is_hex =
            |word: &str| word.bytes().all(|it| it.is_ascii_hexdigit() || b":x".contains(&it));
        value.split_whitespace().any(|word| word.len() >= 43 && (is_hex(word) || is_base64(word)))
    };
    let secrets = values().filter(has_long_word).filter(|it| !std::path::Path::new(it).exists());
    secrets.fold(message.into(), |message, secret| {
        let words = secret.split_whitespace().collect::<Vec<_>>().join(" ");
        let hidden = "(not shown: it looks like a key, not a file's name)";
        message.replace(&secret, hidden).replace(&words, hidden)
    })
}
