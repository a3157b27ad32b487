//! Settings for glibc's allocator. Without them, page faults are a fifth of the time on a book.

use libc::{M_ARENA_MAX, M_MMAP_THRESHOLD, M_TOP_PAD, M_TRIM_THRESHOLD, mallopt};

/// Blocks from this size go back to the system as soon as they are freed.
const LARGE_BLOCK: i32 = 2 << 20;
/// Below this size, clearing a huge page takes longer than the faults that it saves.
const LONG_TEXT_BYTES: u64 = 400_000;
/// Just under the most that glibc serves from its heap.
const HUGE_REGION: usize = 30 << 20;
const PAGE: usize = 4096;

/// Has the allocator take memory in large steps and keep it. Call it before any thread starts.
pub fn tune() {
    // SAFETY: `mallopt` only sets numbers.
    unsafe {
        mallopt(M_TOP_PAD, 4 << 20);
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    }
}

/// For one long text, has all threads share a heap that starts in huge pages.
pub fn prepare_for_text(bytes: u64) {
    if bytes < LONG_TEXT_BYTES {
        return;
    }
    // SAFETY: the block is never read or written, and the advice changes no byte of memory.
    // If any call fails, the heap only keeps its small pages.
    unsafe {
        mallopt(M_ARENA_MAX, 1);
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
        let block = libc::malloc(HUGE_REGION);
        libc::madvise(
            block.map_addr(|address| address / PAGE * PAGE),
            HUGE_REGION,
            libc::MADV_HUGEPAGE,
        );
        libc::free(block);
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    }
}
