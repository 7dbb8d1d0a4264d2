//! Two threads that take turns. Each reads a batch, transforms it, and writes it when those before
//! it have been written. So a byte stays in one core's cache, and one thread's copies overlap the
//! other's cipher.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::Error;
use crate::payload::{Batch, Payload, Source};

/// Chunks before a second thread is worth its start: 1 MiB.
const ALONE: u64 = 16;

struct Sink<'a> {
    output: &'a mut (dyn Write + Send),
    /// The chunk whose turn it is.
    turn: u64,
}

struct Turns<'a, R> {
    payload: &'a Payload,
    source: Mutex<&'a mut Source<R>>,
    sink: Mutex<Sink<'a>>,
    turned: Condvar,
    /// Set by a failure or a panic, after which nothing more is written.
    is_stopped: AtomicBool,
}

/// Transforms the rest of `source`. Of two failures, the one earlier in the file is reported.
pub fn copy(
    payload: &Payload,
    source: &mut Source<impl Read + Send>,
    output: &mut (dyn Write + Send),
) -> Result<(), Error> {
    let sink = Mutex::new(Sink { output, turn: source.next });
    let (source, turned, is_stopped) = (Mutex::new(source), Condvar::new(), false.into());
    let turns = Turns { payload, source, sink, turned, is_stopped };
    thread::scope(|scope| {
        let mut second = None;
        // If no thread can be had, this one does it all.
        let start = || thread::Builder::new().spawn_scoped(scope, || turns.work(&mut || ())).ok();
        let ours = turns.work(&mut || _ = second.get_or_insert_with(start));
        let theirs = second.flatten().map_or(Ok(Ok(())), |thread| thread.join());
        theirs.unwrap_or_else(|payload| panic::resume_unwind(payload)).and(ours)
    })
}

/// A panic stops the work, so what it leaves behind is not used.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<R: Read> Turns<'_, R> {
    fn work(&self, get_help: &mut dyn FnMut()) -> Result<(), Error> {
        let (_guard, mut batch) = (StopsOnPanic(self), Batch::new());
        let is_stopped = || self.is_stopped.load(Relaxed);
        loop {
            let mut source = lock(&self.source);
            if source.has_ended || is_stopped() {
                return Ok(());
            }
            let (first, place) = (source.next, source.take(&mut batch.input, &is_stopped));
            let (next, has_ended) = (source.next, source.has_ended);
            drop(source);
            if next > ALONE && !has_ended {
                get_help();
            }

            batch.output.resize(0);
            let verdict = place.and_then(|place| self.payload.transform(place, &mut batch));

            let is_early = |sink: &mut Sink<'_>| sink.turn != first && !is_stopped();
            let waited = self.turned.wait_while(lock(&self.sink), is_early);
            let mut sink = waited.unwrap_or_else(PoisonError::into_inner);
            if is_stopped() {
                return Ok(());
            }
            let verdict = sink.output.write_all(&batch.output).map_err(Error::Write).and(verdict);
            self.is_stopped.fetch_or(verdict.is_err(), Relaxed);
            sink.turn = next;
            drop(sink);
            self.turned.notify_all();
            verdict?;
        }
    }
}

/// Keeps the other thread from waiting for a turn that will never come.
struct StopsOnPanic<'a, 'b, R>(&'a Turns<'b, R>);

impl<R> Drop for StopsOnPanic<'_, '_, R> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _sink = lock(&self.0.sink);
            self.0.is_stopped.store(true, Relaxed);
            self.0.turned.notify_all();
        }
    }
}
