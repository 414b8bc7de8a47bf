//! Seeded choices, for the generators.

use std::cell::RefCell;
use std::env;

use fastrand::Rng;

pub struct Dice(RefCell<Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(Rng::with_seed(seed)))
    }

    /// With the seed that `SEED` gives, or 1.
    pub fn from_env() -> Self {
        Self::new(number_from_env("SEED", 1))
    }

    pub fn percent(&self, chance: u32) -> bool {
        self.0.borrow_mut().u32(0..100) < chance
    }

    /// Both ends included.
    pub fn between(&self, low: i64, high: i64) -> i64 {
        self.0.borrow_mut().i64(low..=high)
    }

    pub fn pick<T: Clone, const N: usize>(&self, choices: [T; N]) -> T {
        self.pick_from(&choices).clone()
    }

    #[expect(clippy::indexing_slicing, reason = "the index is drawn below the length")]
    pub fn pick_from<'a, T>(&self, choices: &'a [T]) -> &'a T {
        &choices[self.0.borrow_mut().usize(0..choices.len())]
    }

    /// One of `choices`, with this chance.
    pub fn maybe<T: Clone, const N: usize>(&self, chance: u32, choices: [T; N]) -> Option<T> {
        self.percent(chance).then(|| self.pick(choices))
    }
}

pub fn number_from_env(name: &str, default: u64) -> u64 {
    env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}
