//! Writing all of a command's outputs, or none.
//!
//! Files are written in full under temporary names and then renamed, while the ones they replace
//! are kept aside. Streams come last, because they cannot be taken back. Any failure undoes the renames.

use std::fs::File;
use std::io::{IsTerminal, Write};
use std::path::Path;

use same_file::Handle;
use zeroize::Zeroizing;

use super::destination::Target;
use super::streams::Sink;
use super::{Named, input, io_failure, name_of, one_standard_stream, platform, staged};
use crate::failure::Failure;
use crate::options::Overwrite;

/// What to write, and whether only its owner may read it.
pub struct Contents(Zeroizing<Vec<u8>>, bool);

impl Contents {
    pub fn public(bytes: &[u8]) -> Self {
        Self(bytes.to_vec().into(), false)
    }

    pub fn secret(bytes: &[u8]) -> Self {
        Self(bytes.to_vec().into(), true)
    }
}

struct Output {
    name: String,
    target: Target,
    identity: Option<Handle>,
    /// Whether a file or a link has the name already, and whether a file is behind it.
    is_taken: bool,
    exists: bool,
}

/// A command's `N` outputs, checked against what exists and against each other.
pub struct Outputs<const N: usize> {
    outputs: Vec<Output>,
    force: bool,
}

impl<const N: usize> Outputs<N> {
    /// An output without a path goes to standard output.
    pub fn new(paths: [Named<'_>; N], overwrite: &Overwrite) -> Result<Self, Failure> {
        let paths = paths.map(|(flag, path)| (flag, path.unwrap_or(Path::new("-"))));
        let all = paths.map(|(flag, path)| (flag, Some(path)));
        one_standard_stream(&all, "go to standard output: give one a file")?;
        // Before we open anything, which `/dev/fd/N` could then name.
        let targets = paths.map(|(_, path)| Target::of(path));
        let mut outputs = Vec::<Output>::new();
        for ((flag, path), target) in paths.into_iter().zip(targets) {
            let name = name_of(path, "standard output");
            let target = target.map_err(|error| io_failure(&name, "write", &error))?;
            // In this order, a file that appears meanwhile is not taken for one to replace.
            let (exists, identity) = (path.exists(), target.identity());
            let is_device = exists && path.starts_with("/dev")
                || cfg!(windows) && matches!(target, Target::Stream(_));
            let is_same = |other: &Output| {
                other.target == target && !is_device
                    || identity.is_some() && other.identity == identity
            };
            if let Some((other, _)) = outputs.iter().position(is_same).map(|at| paths[at]) {
                return Err(Failure::about(name, format!("{other} and {flag} are the same file")));
            }
            let is_taken = matches!(target, Target::File(_)) && path.symlink_metadata().is_ok();
            outputs.push(Output { name, target, identity, is_taken, exists });
        }
        Ok(Self { outputs, force: overwrite.force })
    }

    /// Refuses, even with `--force`, to write over an input.
    pub fn protect(&self, inputs: &[Named<'_>]) -> Result<(), Failure> {
        input::check(inputs)?;
        for &(flag, path) in inputs {
            let input = path.and_then(input::identity);
            if let Some(output) =
                self.outputs.iter().find(|o| input.is_some() && o.identity == input)
            {
                let cause = format!("the same file as the input ({flag}), which would be lost");
                return Err(Failure::about(&output.name, cause));
            }
        }
        Ok(())
    }

    pub fn refuse_existing(&self) -> Result<(), Failure> {
        let taken = self.outputs.iter().find(|output| output.is_taken && !self.force);
        taken
            .map_or(Ok(()), |o| Err(Failure::about(&o.name, "already exists: --force replaces it")))
    }

    pub fn write(self, contents: [Contents; N]) -> Result<(), Failure> {
        self.fill(contents.each_ref().map(|Contents(_, is_secret)| *is_secret), |at, sink| {
            sink.write_all(&contents[at].0).map_err(|error| io_failure(sink.name, "write", &error))
        })
    }

    /// Has `fill` write each output, by its index.
    pub fn fill(
        mut self,
        is_secret: [bool; N],
        mut fill: impl FnMut(usize, &mut Sink<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.refuse_existing()?;
        let olds = Vec::from_iter(self.outputs.iter_mut().map(|output| output.identity.take()));
        let Self { outputs, force } = &self;
        let failed = |at: usize| move |error| io_failure(&outputs[at].name, "write", &error);
        let mut fill = |at: usize, file: &File| {
            let is_terminal = file.is_terminal();
            fill(at, &mut Sink { name: &outputs[at].name, is_terminal, force: *force, file })
        };
        let (mut locks, mut files, mut streams) = (Vec::new(), Vec::new(), Vec::new());
        for (at, output) in outputs.iter().enumerate() {
            streams.extend(output.target.open_stream().map_err(failed(at))?.map(|file| (at, file)));
        }
        platform::defer_signals();
        for (at, output) in outputs.iter().enumerate() {
            let Target::File(path) = &output.target else { continue };
            let (file, new) = staged::create(path, is_secret[at]).map_err(failed(at))?.into_parts();
            fill(at, &file)?;
            // Waiting for the disk would take most of a large file's time, and no old one is at stake.
            if output.exists || file.metadata().map_err(failed(at))?.len() < 16 << 20 {
                file.sync_all().map_err(failed(at))?;
            }
            if N > 1 {
                staged::lock(path, olds[at].as_ref(), &file).map_err(failed(at))?;
            }
            locks.push(file);
            files.push(move || staged::install(new, path, output.exists).map_err(failed(at)));
        }
        // Windows replaces no file that is open, so there the locks end early.
        #[cfg(windows)]
        drop((olds, locks));
        let installed = files.into_iter().map(|install| install());
        let mut installed = installed.collect::<Result<Vec<_>, _>>()?;
        platform::check_signals().map_err(Failure::new)?;
        // A secret goes out only once everything that belongs with it has.
        streams.sort_by_key(|&(at, _)| is_secret[at]);
        streams.iter().try_for_each(|(at, stream)| fill(*at, stream))?;
        installed.iter_mut().for_each(|file| file.is_kept = true);
        Ok(())
    }
}
