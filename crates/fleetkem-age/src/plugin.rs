//! `age-plugin-fleetkem`'s side of age's plugin protocol (C2SP's age-plugin).
//!
//! age sends all that it has as stanzas, and ends with `done`. The plugin then sends its results,
//! waits for an answer to each, and ends with `done` too.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use fleetkem::keyfile::{KeyFile, Kind};
use fleetkem::{PrivateKey, PublicKey};
use zeroize::Zeroizing;

use crate::header::{FileKey, blank};
use crate::stanza::{Stanza, read_line};
use crate::wrapping::{self, Wrapped};
use crate::{Error, MAX_HEADER_LEN};

/// What age may send: a header, and as many bytes of keys.
const MAX_INPUT_LEN: u64 = 2 * MAX_HEADER_LEN as u64;

/// The stanzas to send, or the one that says why there are none.
type Results = Result<Vec<Stanza>, Stanza>;

/// Runs the state machine that age names in `--age-plugin=`, on the plugin's standard streams.
pub fn run(state_machine: &str, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let work = match state_machine {
        "recipient-v1" => wrap,
        "identity-v1" => unwrap,
        _ => return Err(io::Error::other("the state machines are recipient-v1 and identity-v1")),
    };
    let (mut input, mut commands) = (input.take(MAX_INPUT_LEN), Vec::new());
    while commands.last().is_none_or(|command: &Stanza| *command.line != "done") {
        commands.push(receive(&mut input)?);
    }
    for result in work(&commands).unwrap_or_else(|error| vec![error]) {
        send(&mut output, &result)?;
        receive(&mut input)?;
    }
    send(&mut output, &Stanza::new("done".into(), Vec::new()))
}

fn receive(input: &mut dyn BufRead) -> io::Result<Stanza> {
    let mut text = Zeroizing::new(Vec::new());
    let line = read_line(input, &mut text).map(|line| String::from_utf8_lossy(line).into_owned());
    line.and_then(|line| Stanza::read(line, input, &mut text)).map_err(|error| match error {
        Error::Read(error) => error,
        _ => io::Error::other("the input is not age's plugin protocol, or ends early"),
    })
}

fn send(output: &mut dyn Write, stanza: &Stanza) -> io::Result<()> {
    let mut text = Zeroizing::new(String::new());
    stanza.write(&mut text);
    output.write_all(text.as_bytes()).and_then(|()| output.flush())
}

fn failure(subject: impl AsRef<str>, cause: impl ToString) -> Stanza {
    Stanza::new(format!("error {}", subject.as_ref()), cause.to_string().into())
}

/// The commands of this name, each with its arguments. Others are passed over, as the protocol asks.
fn named<'a>(commands: &'a [Stanza], name: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    commands.iter().filter_map(move |command| {
        let (its, arguments) = command.line.split_once(' ').unwrap_or((&command.line, ""));
        (its == name).then_some((arguments, &command.body[..]))
    })
}

fn identities(commands: &[Stanza]) -> Result<Vec<PrivateKey>, Stanza> {
    let load = |(index, (text, _)): (usize, (&str, _))| {
        KeyFile::parse(text.as_bytes(), Some(Kind::Private), None)
            .and_then(|file| file.private_key(file.algorithm()))
            .map_err(|error| failure(format!("identity {index}"), error))
    };
    named(commands, "add-identity").enumerate().map(load).collect()
}

fn wrap(commands: &[Stanza]) -> Results {
    let load = |(index, (text, _)): (usize, (&str, _))| {
        PublicKey::import_any(text.as_bytes())
            .map_err(|error| failure(format!("recipient {index}"), error))
    };
    let recipients: Vec<_> =
        named(commands, "add-recipient").enumerate().map(load).collect::<Result<_, _>>()?;
    let identities = identities(commands)?;
    // Without the label, age would not put us in one file with its own post-quantum recipients.
    let labels = named(commands, "extension-labels").take(1);
    let mut results =
        Vec::from_iter(labels.map(|_| Stanza::new("labels postquantum".into(), vec![])));
    for (file, (_, bytes)) in named(commands, "wrap-file-key").enumerate() {
        let mut file_key: FileKey = blank();
        if bytes.len() != file_key.len() {
            return Err(failure("internal", "a file key has 16 bytes"));
        }
        file_key.copy_from_slice(bytes);
        for key in recipients.iter().chain(identities.iter().map(|key| key.public_key())) {
            let stanza =
                wrapping::to_key(key, false, &file_key).map_err(|it| failure("internal", it))?;
            let line = format!("recipient-stanza {file} {}", *stanza.line);
            results.push(Stanza { line: line.into(), ..stanza });
        }
    }
    Ok(results)
}

fn unwrap(commands: &[Stanza]) -> Results {
    let (identities, mut files) = (identities(commands)?, BTreeMap::<&str, Vec<_>>::new());
    for (arguments, body) in named(commands, "recipient-stanza") {
        let (file, line) =
            arguments.split_once(' ').ok_or(failure("internal", "an empty stanza"))?;
        files.entry(file).or_default().push(Wrapped::parse(&Stanza::new(line.into(), body.into())));
    }
    let mut results = Vec::new();
    for (file, stanzas) in files {
        if let Some(index) = stanzas.iter().position(Result::is_err) {
            results.push(failure(format!("stanza {file} {index}"), Error::DamagedHeader));
            continue;
        }
        let stanzas = Vec::from_iter(stanzas.into_iter().flatten());
        let found = identities.iter().find_map(|key| wrapping::with_key(&stanzas, key).transpose());
        if let Some(file_key) = found.transpose().map_err(|error| failure("internal", error))? {
            results.push(Stanza::new(format!("file-key {file}"), file_key.to_vec()));
        }
    }
    Ok(results)
}
