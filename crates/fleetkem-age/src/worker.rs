//! Running the cipher on a second thread, while the caller's reads and writes. On one thread, the
//! `age` crate falls well behind the `age` command.

use std::cell::Cell;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{mem, panic, thread};

use zeroize::Zeroizing;

use crate::Error;

/// What a pipe holds, and the plaintext that one tag covers.
const BUFFER_LEN: usize = 64 << 10;
/// How many buffers are under way in each direction.
const DEPTH: usize = 8;

/// It never grows, which would leave a copy of the plaintext behind.
#[derive(Default)]
struct Buffer {
    bytes: Zeroizing<Vec<u8>>,
    len: usize,
}

impl Buffer {
    /// With room for a tag.
    fn new() -> Self {
        Self { bytes: vec![0; BUFFER_LEN + 16].into(), len: 0 }
    }
}

enum Request {
    Fill(Buffer),
    Drain(Buffer),
}

/// Runs `work` on a thread of its own, and serves its reads and writes on this one. If one of those
/// fails, that is the error, whatever `work` makes of it.
pub fn run(
    input: &mut dyn Read,
    output: &mut dyn Write,
    work: impl FnOnce(Input<'_>, Output) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    thread::scope(|scope| {
        let ((requests, to_serve), to_input, to_output) = (channel(), channel(), channel());
        let worker = move || {
            let (has_ended, buffer) = (&Cell::new(false), Buffer::default());
            let way = |answers| Way { requests: requests.clone(), answers, unmade: DEPTH };
            work(Input { way: way(to_input.1), buffer, at: 0, has_ended }, Output(way(to_output.1)))
        };
        let worker = thread::Builder::new().spawn_scoped(scope, worker).map_err(Error::Write)?;
        let mut is_reading = true;
        for request in to_serve {
            match request {
                Request::Fill(mut buffer) => {
                    let room = &mut buffer.bytes[..BUFFER_LEN];
                    buffer.len = if is_reading { read(input, room)? } else { 0 };
                    is_reading = buffer.len > 0;
                    is_reading &= to_input.0.send(buffer).is_ok();
                }
                Request::Drain(buffer) => {
                    output.write_all(&buffer.bytes[..buffer.len]).map_err(Error::Write)?;
                    _ = to_output.0.send(buffer);
                }
            }
        }
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })?;
    output.flush().map_err(Error::Write)
}

fn read(input: &mut dyn Read, room: &mut [u8]) -> Result<usize, Error> {
    loop {
        match input.read(room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            len => return len.map_err(Error::Read),
        }
    }
}

/// The buffers of one direction go round it. It fails once the caller's thread has given up.
struct Way {
    requests: Sender<Request>,
    answers: Receiver<Buffer>,
    unmade: usize,
}

impl Way {
    fn another(&mut self) -> Option<Buffer> {
        self.unmade = self.unmade.checked_sub(1)?;
        Some(Buffer::new())
    }

    fn ask(&self, request: Request) -> io::Result<()> {
        self.requests.send(request).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    fn answer(&self) -> io::Result<Buffer> {
        self.answers.recv().map_err(|_| ErrorKind::BrokenPipe.into())
    }
}

pub struct Input<'a> {
    way: Way,
    buffer: Buffer,
    at: usize,
    /// Whether the end has been reached, for those who have given the input away.
    pub has_ended: &'a Cell<bool>,
}

impl BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.buffer.len && !self.has_ended.get() {
            let spent = mem::take(&mut self.buffer);
            // Only an input that fills its buffers is read ahead, so a slow one holds up no output.
            let more = matches!(spent.len, 0 | BUFFER_LEN).then(|| self.way.another()).flatten();
            self.at = 0;
            for buffer in (spent.len > 0).then_some(spent).into_iter().chain(more) {
                self.way.ask(Request::Fill(buffer))?;
            }
            self.buffer = self.way.answer()?;
            self.has_ended.set(self.buffer.len == 0);
        }
        Ok(&self.buffer.bytes[self.at..self.buffer.len])
    }

    fn consume(&mut self, len: usize) {
        self.at += len;
    }
}

impl Read for Input<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(room)?;
        self.consume(len);
        Ok(len)
    }
}

pub struct Output(Way);

impl Output {
    /// Writes what one call of `read` gives, and returns its length.
    pub fn write_from(&mut self, read: &mut dyn Read) -> io::Result<usize> {
        let mut buffer = self.0.another().map_or_else(|| self.0.answer(), Ok)?;
        let len = read.read(&mut buffer.bytes)?;
        buffer.len = len;
        self.0.ask(Request::Drain(buffer)).map(|()| len)
    }
}

impl Write for Output {
    fn write(&mut self, mut bytes: &[u8]) -> io::Result<usize> {
        self.write_from(&mut bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
