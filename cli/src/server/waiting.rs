//! The calls that wait for one policy: how many there may be, how much they may hold, and whether anybody still wants them.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::client::Client;

/// For each policy, counting the calls under way. An API server has at most 600 requests in flight by default.
const MAX_CALLS: usize = 600;
const MAX_BYTES: usize = 32 << 20;

/// A call takes about ten times its body in memory, so larger ones are also limited over all policies.
const SMALL_BODY_BYTES: usize = 256 << 10;
const MAX_LARGE_BYTES_OF_ALL: usize = 128 << 20;
const LARGE_TURNS_OF_ALL: usize = 3;

/// Fewer, so that a policy that hangs leaves a turn to the others.
const LARGE_TURNS: usize = 2;

/// What the large calls of all policies share.
#[derive(Clone)]
pub struct LargeCalls {
    bytes: Arc<Semaphore>,
    turns: Arc<Semaphore>,
}

pub struct WaitingRoom {
    seats: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    large_turns: Arc<Semaphore>,
    of_all: LargeCalls,
}

/// Dropping it makes room.
pub struct Seat {
    _seat: OwnedSemaphorePermit,
    bytes: OwnedSemaphorePermit,
    large_bytes: OwnedSemaphorePermit,
}

/// The right to run. Dropping it lets the next call run.
pub struct Turn {
    _permits: Vec<OwnedSemaphorePermit>,
}

fn permits(count: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(count))
}

impl Default for LargeCalls {
    fn default() -> Self {
        Self { bytes: permits(MAX_LARGE_BYTES_OF_ALL), turns: permits(LARGE_TURNS_OF_ALL) }
    }
}

impl WaitingRoom {
    /// For a policy that runs so many calls at once.
    pub fn new(turns: usize, of_all: LargeCalls) -> Self {
        Self {
            seats: permits(MAX_CALLS),
            bytes: permits(MAX_BYTES),
            turns: permits(turns),
            large_turns: permits(LARGE_TURNS),
            of_all,
        }
    }

    /// `None` if it is full.
    pub fn enter(&self) -> Option<Seat> {
        Some(Seat {
            _seat: self.seats.clone().try_acquire_owned().ok()?,
            bytes: self.bytes.clone().try_acquire_many_owned(0).ok()?,
            large_bytes: self.of_all.bytes.clone().try_acquire_many_owned(0).ok()?,
        })
    }

    /// `None` once the client has gone.
    pub async fn turn(&self, seat: &Seat, client: &Client) -> Option<Turn> {
        let needed: &[_] = match seat.is_large() {
            true => &[&self.large_turns, &self.of_all.turns, &self.turns],
            false => &[&self.turns],
        };
        let acquire = async {
            let mut permits = Vec::new();
            for turns in needed {
                permits.push(Arc::clone(turns).acquire_owned().await.ok()?);
            }
            Some(Turn { _permits: permits })
        };
        tokio::select! {
            // One that has only closed its sending half looks the same, and is answered if it need not wait.
            biased;
            turn = acquire => turn,
            () = client.gone() => None,
        }
    }
}

impl Seat {
    /// Bytes count as they come, so that a client cannot take the room by only announcing a body.
    pub fn hold(&mut self, bytes: usize) -> Option<()> {
        take_more(&mut self.bytes, bytes)?;
        if self.is_large() {
            let uncounted = self.bytes.num_permits() - self.large_bytes.num_permits();
            take_more(&mut self.large_bytes, uncounted)?;
        }
        Some(())
    }

    fn is_large(&self) -> bool {
        self.bytes.num_permits() > SMALL_BODY_BYTES
    }
}

fn take_more(held: &mut OwnedSemaphorePermit, count: usize) -> Option<()> {
    let more = held.semaphore().clone().try_acquire_many_owned(count.try_into().ok()?).ok()?;
    held.merge(more);
    Some(())
}
