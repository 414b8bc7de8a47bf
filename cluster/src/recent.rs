//! Lets the calls of a burst share their reads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

/// With more, all are forgotten.
const MAX_KEYS: usize = 4096;

/// The latest read of each key, which may still be under way.
pub struct Recent<K, V>(Mutex<HashMap<K, Arc<Read<V>>>>);

struct Read<V> {
    started: Instant,
    answer: OnceLock<V>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Recent<K, V> {
    /// The answer of a read that did not start before `since`.
    pub fn get(&self, key: K, since: Instant, read: impl FnOnce() -> V) -> V {
        let latest = {
            let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if all.len() > MAX_KEYS {
                all.clear();
            }
            let new = || Arc::new(Read { started: Instant::now(), answer: OnceLock::new() });
            let latest = all.entry(key).or_insert_with(new);
            if latest.started < since {
                *latest = new();
            }
            latest.clone()
        };
        latest.answer.get_or_init(read).clone()
    }
}
