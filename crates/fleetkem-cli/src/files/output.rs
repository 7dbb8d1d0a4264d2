//! Writing all of a command's outputs, or none.
//!
//! Files are written in full and then given their names, while the ones they replace are kept aside.
//! Streams come last, because they cannot be taken back. Any failure or signal undoes the files.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use fleetkem_age::output::{Access, Destination, Installed, Output};
use zeroize::Zeroizing;

use super::{Named, input, io_failure, is_standard_stream, name_of, one_standard_stream};
use crate::failure::{Failure, note};
use crate::options::Overwrite;
use crate::signals;

/// What to write, and who may read it.
pub struct Contents(Zeroizing<Vec<u8>>, Access);

impl Contents {
    pub fn public(bytes: &[u8]) -> Self {
        Self(bytes.to_vec().into(), Access::Usual)
    }

    pub fn secret(bytes: &[u8]) -> Self {
        Self(bytes.to_vec().into(), Access::OwnerOnly)
    }
}

/// A command's `N` outputs with their names, checked against what exists and against each other.
pub struct Outputs<const N: usize> {
    outputs: Vec<(String, Destination)>,
    force: bool,
}

fn write_failure(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        ErrorKind::AlreadyExists => Failure::about(name, "already exists: --force replaces it"),
        _ => io_failure(name, "write", error),
    }
}

impl<const N: usize> Outputs<N> {
    /// An output without a path goes to standard output.
    pub fn new(paths: [Named<'_>; N], overwrite: &Overwrite) -> Result<Self, Failure> {
        let paths = paths.map(|(flag, path)| (flag, path.unwrap_or(Path::new("-"))));
        let all = paths.map(|(flag, path)| (flag, Some(path)));
        one_standard_stream(&all, "go to standard output: give one a file")?;
        let files = paths.map(|(_, path)| Some(path).filter(|path| !is_standard_stream(path)));
        let mut outputs = Vec::<(String, Destination)>::new();
        for ((flag, path), found) in paths.into_iter().zip(Destination::of_each(files)) {
            let name = name_of(path, "standard output");
            let destination = found.map_err(|error| write_failure(&name, &error))?;
            if let Some(at) = outputs.iter().position(|(_, other)| other.clashes_with(&destination))
            {
                let cause = format!("{} and {flag} are the same file", paths[at].0);
                return Err(Failure::about(name, cause));
            }
            outputs.push((name, destination.replacing(overwrite.force)));
        }
        Ok(Self { outputs, force: overwrite.force })
    }

    /// The name of the output that is this input, under whichever name.
    pub fn covering(&self, input: &Path) -> Option<&str> {
        let file = input::peek(input)?;
        self.outputs.iter().find(|(_, destination)| destination.is(&file)).map(|(name, _)| &**name)
    }

    /// Refuses, even with `--force`, to write over an input.
    pub fn protect(&self, inputs: &[Named<'_>]) -> Result<(), Failure> {
        input::check(inputs)?;
        inputs.iter().try_for_each(|&(flag, path)| match path.and_then(|it| self.covering(it)) {
            Some(name) => {
                let cause = format!("the same file as the input ({flag}), which would be lost");
                Err(Failure::about(name, cause))
            }
            None => Ok(()),
        })
    }

    pub fn refuse_existing(&self) -> Result<(), Failure> {
        self.outputs.iter().try_for_each(|(name, destination)| {
            destination.check().map_err(|error| write_failure(name, &error))
        })
    }

    pub fn write(self, contents: [Contents; N]) -> Result<(), Failure> {
        self.fill(contents.each_ref().map(|Contents(_, access)| *access), |at, sink| {
            sink.write_all(&contents[at].0).map_err(|error| write_failure(&sink.name, &error))
        })
    }

    /// Has `fill` write each output, by its index.
    pub fn fill(
        self,
        access: [Access; N],
        mut fill: impl FnMut(usize, &mut Sink) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.refuse_existing()?;
        let open = |(at, (name, destination)): (usize, (String, Destination))| {
            let output = destination.open(access[at]).map_err(|it| write_failure(&name, &it))?;
            let takes_only_text = output.is_terminal() && !self.force;
            Ok((at, Sink { name, takes_only_text, output }))
        };
        let (streams, files): (Vec<_>, Vec<_>) =
            self.outputs.into_iter().enumerate().partition(|(_, (_, it))| it.is_stream());
        let mut streams = streams.into_iter().map(open).collect::<Result<Vec<_>, Failure>>()?;
        // With nothing to undo, a signal may end us at once.
        if !files.is_empty() {
            signals::defer();
        }
        let mut files = files.into_iter().map(open).collect::<Result<Vec<_>, Failure>>()?;
        let mut complete = |(at, sink): &mut (usize, Sink)| {
            fill(*at, sink)?;
            let synced = sink.output.sync().and_then(|()| signals::check());
            synced.map_err(|error| write_failure(&sink.name, &error))
        };
        files.iter_mut().try_for_each(&mut complete)?;

        let mut installed = Tentative(Vec::new());
        for (_, Sink { name, output, .. }) in files {
            let finished = match N {
                1 => output.finish().map(|()| Installed::default()),
                _ => output.finish_tentatively(),
            };
            let file = finished.map_err(|error| write_failure(&name, &error))?;
            installed.0.push((name, file));
        }
        signals::check().map_err(Failure::new)?;
        // A secret goes out only once everything that belongs with it has.
        streams.sort_by_key(|&(at, _)| access[at] == Access::OwnerOnly);
        streams.iter_mut().try_for_each(complete)?;
        installed.0.drain(..).for_each(|(_, file)| file.keep());
        Ok(())
    }
}

/// Files in place, by name. Dropping this takes them back, and says if it cannot.
struct Tentative(Vec<(String, Installed)>);

impl Drop for Tentative {
    fn drop(&mut self) {
        for (name, file) in &mut self.0 {
            if let Err(cause) = file.undo() {
                note(format_args!("error: cannot restore {name}: {cause}"));
            }
        }
    }
}

/// An output being written. It stops at a signal, and lets nothing but text reach a terminal.
pub struct Sink {
    pub name: String,
    pub takes_only_text: bool,
    pub output: Output,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const BROKEN: char = char::REPLACEMENT_CHARACTER;
        signals::check()?;
        let is_binary = |c: char| c == BROKEN || c.is_control() && !"\t\r\n".contains(c);
        // A long text's pieces may begin and end inside a character.
        let text = || String::from_utf8_lossy(bytes);
        if self.takes_only_text && text().trim_matches(BROKEN).contains(is_binary) {
            return Err(io::Error::other(
                "binary output to a terminal: name a file, or use --force",
            ));
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
