//! Starting the threads that share the work on a long document.

use std::num::NonZero;

use rayon::ThreadPoolBuilder;

/// As much as the main thread usually has, so that no input depends on which thread reads it.
pub const STACK_BYTES: usize = 8 << 20;
/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;
/// From about this size, the library shares the work on one document among threads.
const LONG_DOCUMENT_BYTES: usize = 1 << 17;

/// How many threads a value of `--jobs` gives.
pub fn count(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
        .min(MOST_THREADS)
}

/// Sets the pool up for a batch, whose own threads hand it their long documents.
pub fn prepare_for_batch(jobs: Option<usize>) {
    if jobs.is_some() {
        start(ThreadPoolBuilder::new(), jobs);
    }
}

/// Sets the pool up for a single document, with this thread as one of its own. A short text
/// would be done before the pool had started.
pub fn prepare_for_document(jobs: Option<usize>, bytes: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::allocator::tune_for_document(bytes);
    if jobs.is_some() || bytes > LONG_DOCUMENT_BYTES {
        start(ThreadPoolBuilder::new().use_current_thread(), jobs);
    }
}

fn start(builder: ThreadPoolBuilder, jobs: Option<usize>) {
    // `eval` reads several documents, and the pool of the first serves the rest.
    let _ = builder.num_threads(count(jobs)).build_global();
}
