//! Values that are worked out at their first use, and then shared among threads.
//!
//! No thread waits while another does that work. A waiting rayon thread runs other tasks, and
//! would deadlock on one that needs the value that it is itself making; a forked child would wait
//! for a thread that it does not have. So threads that ask at once each do the work, and the first
//! result is kept. Ask for a value before a parallel loop, not inside one.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Debug)]
pub(crate) struct Cached<T>(OnceLock<T>);

impl<T> Cached<T> {
    #[inline]
    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get().unwrap_or_else(|| {
            let value = make();
            self.0.get_or_init(|| value)
        })
    }

    pub fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> From<Option<T>> for Cached<T> {
    fn from(value: Option<T>) -> Self {
        Self(value.map(OnceLock::from).unwrap_or_default())
    }
}

/// The values for the last few keys, so that memory is bounded whatever is asked.
#[derive(Debug)]
pub(crate) struct Recent<K, V>(Mutex<VecDeque<(K, V)>>);

impl<K: PartialEq, V: Clone> Recent<K, V> {
    const CAPACITY: usize = 8;

    pub fn get_or_init(&self, key: K, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.get_or_try_init(key, || Ok::<_, Infallible>(make()));
        value
    }

    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn get_or_try_init<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = entries().iter().find(|(known, _)| *known == key) {
            return Ok(value.clone());
        }
        let value = make()?;
        let mut entries = entries();
        entries.truncate(Self::CAPACITY - 1);
        entries.push_front((key, value.clone()));
        Ok(value)
    }
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
