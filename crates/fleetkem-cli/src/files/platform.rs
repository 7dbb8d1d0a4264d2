//! What differs between Unix and Windows.

pub use system::*;

#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata, OpenOptions};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
    use std::path::Path;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    /// Equal for all names of one file.
    pub type Identity = (u64, u64);

    /// `None` for a terminal or `/dev/null`, which any number of inputs and outputs may share.
    pub fn identity(_path: &Path, metadata: &Metadata) -> Option<Identity> {
        (!metadata.file_type().is_char_device()).then(|| (metadata.dev(), metadata.ino()))
    }

    /// Whether writing to it replaces nothing.
    pub fn is_stream(metadata: &Metadata) -> bool {
        let kind = metadata.file_type();
        kind.is_char_device() || kind.is_fifo() || kind.is_socket()
    }

    // The standard streams without std's buffers, which would keep copies of secrets.
    pub fn stdin() -> io::Result<File> {
        Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
    }

    pub fn stdout() -> io::Result<File> {
        Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
    }

    pub fn create_new(path: &Path, is_secret: bool) -> io::Result<File> {
        let mode = if is_secret { 0o600 } else { 0o666 };
        OpenOptions::new().write(true).create_new(true).mode(mode).open(path)
    }

    /// From now on a signal to stop only sets the flag, leaving time to undo. A second one ends the
    /// process at once.
    pub fn defer_signals() -> io::Result<Arc<AtomicBool>> {
        let flag = Arc::default();
        for signal in [SIGHUP, SIGINT, SIGTERM, SIGXFSZ] {
            signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(&flag))?;
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(flag)
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::windows::io::AsHandle;
    use std::path::{Path, PathBuf};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    pub type Identity = PathBuf;

    pub fn identity(path: &Path, _metadata: &Metadata) -> Option<Identity> {
        path.canonicalize().ok()
    }

    pub fn is_stream(_metadata: &Metadata) -> bool {
        false
    }

    pub fn stdin() -> io::Result<File> {
        Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
    }

    pub fn stdout() -> io::Result<File> {
        Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
    }

    /// The file inherits its folder's access list.
    pub fn create_new(path: &Path, _is_secret: bool) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn defer_signals() -> io::Result<Arc<AtomicBool>> {
        Ok(Arc::default())
    }
}
