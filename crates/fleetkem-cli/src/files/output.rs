//! Writing all of a command's outputs, or none.
//!
//! Files are written in full under temporary names and then renamed, while the ones they replace
//! are kept aside. Streams come last, because they cannot be taken back. Any failure undoes the renames.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use fleetkem::SharedSecret;
use tempfile::{NamedTempFile, TempPath};
use zeroize::Zeroizing;

use super::destination::{self, Destination, Target};
use super::{Input, io_failure, is_standard_stream, platform, standard_stream};
use crate::failure::Failure;
use crate::options::Overwrite;

/// What to write, and whether only its owner may read it.
pub struct Contents {
    bytes: Zeroizing<Vec<u8>>,
    is_secret: bool,
}

impl Contents {
    pub fn public(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec().into(), is_secret: false }
    }

    pub fn secret(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec().into(), is_secret: true }
    }

    /// A shared secret: its bytes for a `--secret` file, or else a line of hex to print.
    pub fn shared_secret(secret: &SharedSecret, file: Option<&Path>) -> Self {
        if file.is_some() {
            return Self::secret(secret.as_bytes());
        }
        let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.as_bytes().len() + 1]);
        base16ct::lower::encode(secret.as_bytes(), &mut line).expect("there is room");
        Self { bytes: line, is_secret: true }
    }
}

struct Output {
    name: String,
    destination: Destination,
}

impl Output {
    fn failed(&self, error: io::Error) -> Failure {
        io_failure(&self.name, "write", &error)
    }
}

/// A command's `N` outputs, checked against what exists and against each other.
pub struct Outputs<const N: usize> {
    outputs: Vec<Output>,
    force: bool,
}

impl<const N: usize> Outputs<N> {
    /// Takes each output's flag and path. One without a path goes to standard output.
    pub fn new(paths: [(&str, Option<&Path>); N], overwrite: &Overwrite) -> Result<Self, Failure> {
        let paths = paths.map(|(flag, path)| (flag, path.unwrap_or(standard_stream())));
        let mut printed = paths.iter().filter(|(_, path)| is_standard_stream(path));
        if let (Some((a, _)), Some((b, _))) = (printed.next(), printed.next()) {
            let cause = format!("{a} and {b} cannot both go to standard output: give one a file");
            return Err(Failure::usage(cause));
        }

        let mut outputs = Vec::<Output>::new();
        for (flag, path) in paths {
            let name = destination::name(path);
            let destination =
                Destination::of(path).map_err(|error| io_failure(&name, "write", &error))?;
            if let Some(same) = outputs.iter().position(|o| o.destination.is_same_as(&destination))
            {
                let other = paths[same].0;
                return Err(Failure::about(name, format!("{other} and {flag} are the same file")));
            }
            outputs.push(Output { name, destination });
        }
        Ok(Self { outputs, force: overwrite.force })
    }

    /// Refuses, even with `--force`, to write over `input`.
    pub fn protect(&self, input: &Input) -> Result<(), Failure> {
        let is_input = |output: &&Output| {
            input.identity.is_some() && output.destination.identity == input.identity
        };
        self.outputs.iter().find(is_input).map_or(Ok(()), |output| {
            let cause = format!("the same file as the input ({}), which would be lost", input.name);
            Err(Failure::about(&output.name, cause))
        })
    }

    pub fn write(self, contents: [Contents; N]) -> Result<(), Failure> {
        if let Some(output) = self.outputs.iter().find(|o| o.destination.is_taken && !self.force) {
            return Err(Failure::about(&output.name, "already exists: --force replaces it"));
        }
        let outputs = || self.outputs.iter().zip(&contents);

        let mut streams = Vec::new();
        for (output, contents) in outputs() {
            if let Some(stream) = output.destination.open_stream().map_err(|e| output.failed(e))? {
                if stream.is_terminal() && !contents.bytes.is_ascii() && !self.force {
                    let cause = "binary output to a terminal: name a file, or use --force";
                    return Err(Failure::about(&output.name, cause));
                }
                streams.push((output, contents, stream));
            }
        }

        let interrupted = platform::defer_signals().map_err(Failure::new)?;
        let mut files = Vec::new();
        for (output, contents) in outputs() {
            if let Target::File { path, exists } = &output.destination.target {
                let staged = Staged::new(path, *exists, contents).map_err(|e| output.failed(e))?;
                files.push((output, staged));
            }
        }

        let mut finish = || {
            for (output, staged) in &mut files {
                staged.install().map_err(|error| output.failed(error))?;
            }
            if interrupted.load(Ordering::SeqCst) {
                return Err(Failure::new("interrupted"));
            }
            // A secret goes out only once everything that belongs with it has.
            streams.sort_by_key(|(_, contents, _)| contents.is_secret);
            streams.iter_mut().try_for_each(|(output, contents, stream)| {
                stream.write_all(&contents.bytes).map_err(|error| output.failed(error))
            })
        };
        finish().map_err(|failure| {
            files.into_iter().fold(failure, |failure, (output, staged)| match staged.undo() {
                Ok(()) => failure,
                Err(error) => failure.and(format_args!("cannot restore {}: {error}", output.name)),
            })
        })
    }
}

/// A file on its way into place. Dropping it removes whichever temporary files are left.
struct Staged<'a> {
    path: &'a Path,
    replaces: bool,
    /// The new contents, until they are in place.
    new: Option<TempPath>,
    /// The file that was replaced.
    old: Option<TempPath>,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().expect("the path is absolute and names a file")
}

/// Has `make` create a file under an unused name, on the file system of `path`.
fn beside<F>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".fleetkem-").make_in(folder_of(path), make)
}

impl<'a> Staged<'a> {
    fn new(path: &'a Path, replaces: bool, contents: &Contents) -> io::Result<Self> {
        let create = |name: &Path| platform::create_new(name, contents.is_secret);
        let (mut file, new) = beside(path, create)?.into_parts();
        file.write_all(&contents.bytes)?;
        file.sync_all()?;
        Ok(Self { path, replaces, new: Some(new), old: None })
    }

    fn install(&mut self) -> io::Result<()> {
        if self.replaces {
            // A link keeps the name filled throughout. Without links (FAT), move the file aside.
            let set_aside = |name: &Path| match fs::hard_link(self.path, name) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                    fs::rename(self.path, name)
                }
                linked => linked,
            };
            self.old = Some(beside(self.path, set_aside)?.into_temp_path());
        }
        let new = self.new.take().expect("a file is installed once");
        // A file that has appeared since the check is never overwritten.
        let renamed =
            if self.replaces { new.persist(self.path) } else { new.persist_noclobber(self.path) };
        if let Err(failed) = renamed {
            self.new = Some(failed.path);
            return Err(failed.error);
        }
        // Makes the name durable, where the file system can.
        let _ = File::open(folder_of(self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn undo(self) -> io::Result<()> {
        match (self.old, self.new) {
            // Renaming one link over another to the same file leaves both, so `old` is still dropped.
            (Some(old), _) => fs::rename(&old, self.path).or_else(|error| {
                let kept = old.keep()?;
                Err(io::Error::other(format!("{error}; the old file is {}", kept.display())))
            }),
            (None, None) => fs::remove_file(self.path),
            (None, Some(_)) => Ok(()),
        }
    }
}
