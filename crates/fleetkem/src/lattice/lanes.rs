//! A batch of streams with hashes riding beside it. Nothing here depends on the parameter set, so
//! it is compiled once for each hash suite and back end.

use super::Beside;
use crate::backend::Kernels;
use crate::hash::{Batch, Input, Plan, Suite, Task};

/// The hashes that ride beside a batch. If the first has no input, it hashes what is published.
pub type Riders<'a> = [Option<Beside<'a>>; 2];

/// A batch in progress.
pub struct Lanes<'s, 'a, S: Suite, B> {
    pub backend: B,
    riders: &'s mut [S::Task<'a>],
    batch: &'s mut S::Batch,
    plan: &'s Plan<'s>,
}

/// What to do with the streams of a batch.
type Work<'w, 'a, S, B> = &'w mut dyn FnMut(Lanes<'_, 'a, S, B>);

impl<'a, S: Suite, B: Kernels> Lanes<'_, 'a, S, B> {
    /// Runs `work` on the streams of `plan`, and computes `riders`.
    #[inline(never)]
    pub fn run(backend: B, plan: &Plan, riders: Riders<'a>, work: Work<'_, 'a, S, B>) {
        let task = |Beside { role, input, output }| {
            Task::start(
                role,
                if input.is_empty() { Input::open() } else { Input::whole(input) },
                output,
            )
        };
        match riders {
            [Some(first), Some(second)] => {
                Self::run_beside(backend, plan, &mut [task(first), task(second)], work)
            }
            [Some(only), None] | [None, Some(only)] => {
                Self::run_beside(backend, plan, &mut [task(only)], work)
            }
            [None, None] => Self::run_beside(backend, plan, &mut [], work),
        }
    }

    #[inline(never)]
    fn run_beside(backend: B, plan: &Plan, riders: &mut [S::Task<'a>], work: Work<'_, 'a, S, B>) {
        work(Lanes { backend, riders, batch: &mut S::Batch::default(), plan });
        riders.iter_mut().for_each(|rider| rider.input().close());
        Task::finish(backend, riders);
    }

    /// Adds to the first rider's input, if there is a rider.
    #[inline]
    pub fn publish(&mut self, part: &'a [u8]) {
        if let Some(rider) = self.riders.first_mut() {
            rider.input().push(part);
        }
    }

    /// The first read of the next stream.
    #[inline]
    pub fn next(&mut self) -> &[u8] {
        self.batch.next(self.backend, self.plan, self.riders)
    }

    /// Reads on in that stream.
    #[inline(never)]
    pub fn read_more(&mut self, out: &mut [u8]) {
        self.batch.read_more(self.backend, self.plan, out);
    }
}
