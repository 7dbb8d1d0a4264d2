//! A file is written whole or not at all. The command's tests have links, streams and signals.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use fleetkem_age::output::{Access, Destination, Output};

fn written(path: &Path, may_replace: bool, text: &str) -> Output {
    let destination = Destination::of(path).unwrap().replacing(may_replace);
    let mut output = destination.open(Access::OwnerOnly).unwrap();
    output.write_all(text.as_bytes()).unwrap();
    output
}

fn contents(folder: &Path) -> Vec<String> {
    let read = |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path());
    fs::read_dir(folder).unwrap().map(read).collect::<Result<_, _>>().unwrap()
}

#[test]
fn a_file_appears_only_when_it_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), &folder.path().join("file"));
    drop(written(path, false, "dropped"));
    assert!(contents(folder).is_empty());

    let (first, second) = (written(path, false, "first"), written(path, true, "second"));
    assert!(cfg!(windows) || contents(folder).is_empty(), "a secret has a name too early");
    first.finish().unwrap();
    assert_eq!(second.finish().unwrap_err().kind(), ErrorKind::AlreadyExists);
    let unasked = Destination::of(path).unwrap().open(Access::Usual);
    assert_eq!(unasked.unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(contents(folder), ["first"]);

    let large = "x".repeat(20 << 20);
    written(path, true, &large).finish().unwrap();
    assert!(contents(folder) == [large]);
}

#[test]
fn a_tentative_file_keeps_others_out_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), &folder.path().join("file"));
    drop(written(path, false, "undone").finish_tentatively().unwrap());
    assert!(contents(folder).is_empty());

    written(path, false, "old").finish_tentatively().unwrap().keep();
    let installed = written(path, true, "new").finish_tentatively().unwrap();
    let rival = written(path, true, "rival").finish_tentatively();
    assert_eq!(rival.unwrap_err().kind(), ErrorKind::ResourceBusy);
    assert_eq!(fs::read(path).unwrap(), b"new");
    drop(installed);
    assert_eq!(contents(folder), ["old"]);
}
