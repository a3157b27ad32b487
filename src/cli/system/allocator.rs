//! Settings for glibc's allocator.
//!
//! Huge pages are left alone. They speed up a loop of runs, but in a virtual machine the first
//! touch of one can take milliseconds, which makes a single run slower.

const HEAP_STEP_BYTES: i32 = 4 << 20;
/// A larger block gets a mapping of its own, which goes back to the system when it is freed.
const SMALLEST_MAPPED_BYTES: i32 = 2 << 20;

/// Has the allocator take memory in large steps and keep it, which saves system calls and
/// faulting the same pages in again. Call it before any thread starts.
pub fn tune() {
    // SAFETY: `mallopt` only sets numbers.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, HEAP_STEP_BYTES);
        libc::mallopt(libc::M_MMAP_THRESHOLD, SMALLEST_MAPPED_BYTES);
    }
}

/// For a huge document, what one stage frees is worth more to the system than to the next stage.
pub fn tune_for_document(bytes: usize) {
    const HUGE_DOCUMENT_BYTES: usize = 16 << 20;
    if bytes > HUGE_DOCUMENT_BYTES {
        // SAFETY: `mallopt` only sets numbers.
        unsafe {
            libc::mallopt(libc::M_TOP_PAD, HEAP_STEP_BYTES / 16);
            libc::mallopt(libc::M_MMAP_THRESHOLD, SMALLEST_MAPPED_BYTES / 8);
        }
    }
}
