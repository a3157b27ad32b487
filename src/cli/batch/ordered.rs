//! Running jobs on several threads while their results come out in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::cli::system::threads::STACK_BYTES;

/// How far each thread may run ahead of the output. This bounds the memory of a stream.
const JOBS_AHEAD: usize = 8;

struct Output<R, E> {
    waiting: BTreeMap<usize, R>,
    emitted: usize,
    emit: E,
}

/// Passes the result of each job to `emit` as soon as all earlier ones have been passed.
///
/// The threads take turns at reading and writing, so no result waits for a blocked read.
pub fn run<J, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> R + Sync,
    emit: impl FnMut(R) + Send,
) {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let output = Mutex::new(Output { waiting: BTreeMap::new(), emitted: 0, emit });
    let progress = Condvar::new();
    let next_job = || lock(&jobs).next();
    let worker = || {
        while let Some((number, job)) = next_job() {
            let result = work(job);
            let mut guard = lock(&output);
            let output = &mut *guard;
            output.waiting.insert(number, result);
            while let Some(result) = output.waiting.remove(&output.emitted) {
                (output.emit)(result);
                output.emitted += 1;
            }
            progress.notify_all();
            drop(
                progress.wait_while(guard, |output| number > output.emitted + JOBS_AHEAD * threads),
            );
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, the others do the work.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        }
        worker();
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
