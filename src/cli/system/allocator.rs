//! Settings for glibc's allocator.
//!
//! Huge pages are left alone. They speed up a loop of runs, but in a virtual machine the first
//! touch of one can take milliseconds, which makes a single run slower.

const HEAP_STEP_BYTES: i32 = 4 << 20;
/// A larger block gets a mapping of its own, which goes back to the system when it is freed.
const SMALLEST_MAPPED_BYTES: i32 = 2 << 20;
/// For a longer document, what one stage frees is worth more to the system than to the next stage.
const HUGE_DOCUMENT_BYTES: usize = 16 << 20;
/// Up to this size, most of a run goes on page faults.
const SHORT_DOCUMENT_BYTES: usize = 1 << 17;
/// About what the default method uses.
const LEAST_HEAP_BYTES: usize = 100_000;
const HEAP_PER_BYTE: usize = 10;

/// Has the allocator take memory in large steps and keep it, which saves system calls and
/// faulting the same pages in again. Call it before any thread starts.
pub fn tune() {
    // SAFETY: `mallopt` only sets numbers.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, HEAP_STEP_BYTES);
        libc::mallopt(libc::M_MMAP_THRESHOLD, SMALLEST_MAPPED_BYTES);
    }
}

/// Sets the allocator up for a run over one document of this size.
pub fn tune_for_document(bytes: usize) {
    if bytes > HUGE_DOCUMENT_BYTES {
        // SAFETY: `mallopt` only sets numbers.
        unsafe {
            libc::mallopt(libc::M_TOP_PAD, HEAP_STEP_BYTES / 16);
            libc::mallopt(libc::M_MMAP_THRESHOLD, SMALLEST_MAPPED_BYTES / 8);
        }
    } else if bytes <= SHORT_DOCUMENT_BYTES {
        fault_in(LEAST_HEAP_BYTES + HEAP_PER_BYTE * bytes);
    }
}

/// Has the system supply the next `bytes` of the heap in one call, and not a page at a time.
fn fault_in(bytes: usize) {
    const PAGE_BYTES: usize = 4096;
    let mut room = Vec::<u8>::with_capacity(bytes);
    let first_page = room.as_mut_ptr().map_addr(|start| start.next_multiple_of(PAGE_BYTES));
    // SAFETY: the range is within `room`, and the advice changes no byte. Where it is not known,
    // or pages are larger, the call only fails.
    unsafe { libc::madvise(first_page.cast(), bytes - 2 * PAGE_BYTES, libc::MADV_POPULATE_WRITE) };
}
