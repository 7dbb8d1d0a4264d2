//! Encrypting on a second thread, while the caller's reads and writes. On one thread, the `age`
//! crate falls well behind the `age` command.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use age::Encryptor;
use zeroize::Zeroizing;

use crate::{CHUNK_LEN, Error};

/// How many jobs are under way: one being read, one encrypted and one written.
const JOBS: usize = 3;

/// Some plaintext, of which none marks the end, and what it adds to the file.
struct Job {
    plain: Zeroizing<Vec<u8>>,
    len: usize,
    sealed: Vec<u8>,
}

pub fn seal(file: Encryptor, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
    thread::scope(|scope| {
        let ((to_do, jobs), (results, done)) = (mpsc::channel(), mpsc::channel());
        let worker = move || work(file, &jobs, &results).expect("memory takes any write");
        thread::Builder::new().spawn_scoped(scope, worker).map_err(Error::Write)?;
        let mut written =
            |job: Job| output.write_all(&job.sealed).map(|()| job).map_err(Error::Write);
        for count in 0.. {
            let mut job = match count {
                ..JOBS => Job { plain: vec![0; 4 * CHUNK_LEN].into(), len: 0, sealed: Vec::new() },
                _ => written(done.recv().expect("the worker answers each job"))?,
            };
            job.len = loop {
                match input.read(&mut job.plain) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    len => break len.map_err(Error::Read)?,
                }
            };
            let is_last = job.len == 0;
            to_do.send(job).expect("the worker waits for the last job");
            if is_last {
                break;
            }
        }
        done.iter().try_for_each(|job| written(job).map(drop))
    })?;
    output.flush().map_err(Error::Write)
}

/// Answers each job, until the last or until the caller gives up.
fn work(file: Encryptor, jobs: &Receiver<Job>, results: &Sender<Job>) -> io::Result<()> {
    let sealed = RefCell::default();
    let answer = |mut job: Job| {
        job.sealed.clear();
        job.sealed = sealed.replace(job.sealed);
        let _ = results.send(job);
    };
    let mut writer = file.wrap_output(Shared(&sealed))?;
    for job in jobs {
        if job.len == 0 {
            return writer.finish().map(|_| answer(job));
        }
        writer.write_all(&job.plain[..job.len])?;
        answer(job);
    }
    Ok(())
}

/// A buffer that can be emptied while the `age` crate holds its writer.
struct Shared<'a>(&'a RefCell<Vec<u8>>);

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
