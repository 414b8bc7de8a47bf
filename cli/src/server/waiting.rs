//! The calls that wait for one policy: how many there may be, how much they may hold, and whether anybody still wants them.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// For each policy, counting the calls under way. An API server has at most 600 requests in flight by default.
pub const MAX_CALLS: usize = 600;
pub const MAX_BYTES: usize = 32 << 20;

pub struct WaitingRoom {
    seats: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    turns: Arc<Semaphore>,
}

/// Dropping it makes room.
pub struct Seat {
    _seat: OwnedSemaphorePermit,
    bytes: OwnedSemaphorePermit,
}

/// The connection on which a call came.
#[derive(Clone)]
pub struct Client(Arc<TcpStream>);

impl WaitingRoom {
    /// For a policy that runs so many calls at once.
    pub fn new(turns: usize) -> Self {
        let [seats, bytes, turns] =
            [MAX_CALLS, MAX_BYTES, turns].map(|count| Arc::new(Semaphore::new(count)));
        Self { seats, bytes, turns }
    }

    /// `None` if it is full.
    pub fn enter(&self) -> Option<Seat> {
        let bytes = self.bytes.clone().try_acquire_many_owned(0).ok()?;
        Some(Seat { _seat: self.seats.clone().try_acquire_owned().ok()?, bytes })
    }

    /// `None` once the client has gone.
    pub async fn turn(&self, client: &Client) -> Option<OwnedSemaphorePermit> {
        tokio::select! {
            // One that has only closed its sending half looks the same, and is answered if it need not wait.
            biased;
            turn = self.turns.clone().acquire_owned() => turn.ok(),
            () = client.gone() => None,
        }
    }
}

impl Seat {
    /// Bytes count as they come, so that a client cannot take the room by only announcing a body.
    pub fn hold(&mut self, bytes: usize) -> Option<()> {
        let more = self.bytes.semaphore().clone().try_acquire_many_owned(bytes.try_into().ok()?);
        more.map(|more| self.bytes.merge(more)).ok()
    }
}

impl Client {
    pub fn of(socket: &TcpStream) -> io::Result<Self> {
        let twin = socket.as_fd().try_clone_to_owned()?;
        Ok(Self(Arc::new(TcpStream::from_std(twin.into())?)))
    }

    /// It reads nothing, so the connection's own reader is not disturbed.
    async fn gone(&self) {
        while self.0.ready(Interest::READABLE).await.is_ok_and(|event| !event.is_read_closed()) {
            // Saying that a read would block is how one waits for the next event.
            let _ = self.0.try_io(Interest::READABLE, || {
                io::Result::<()>::Err(io::ErrorKind::WouldBlock.into())
            });
        }
    }
}
