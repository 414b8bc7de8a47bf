//! How long a command waits for an API server, what it tries again, and when it gives up.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use crate::error::Error;

/// After a 500 or a broken connection. Such a fault that stays is no overload, and will not pass.
const MAX_TRIES_AFTER_FAULT: u32 = 4;

/// It doubles with each try.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

const WAIT_BEFORE_NOTICE: Duration = Duration::from_secs(2);
const TIME_BETWEEN_NOTICES: Duration = Duration::from_secs(10);

/// For all reads of one run.
pub struct Patience {
    timeout: Duration,
    notify: fn(&str),
    last_notice: Mutex<Option<Instant>>,
    /// Once one read has run out of time, the others do not wait again.
    exhausted: OnceLock<String>,
}

enum Setback {
    /// The server asks us to come back.
    Busy,
    Fault,
    Final,
}

impl Patience {
    /// One read may take `timeout`, with all its tries. `notify` is told when it takes long.
    pub fn new(timeout: Duration, notify: fn(&str)) -> Self {
        Self { timeout, notify, last_notice: Mutex::default(), exhausted: OnceLock::new() }
    }

    pub(crate) async fn read<T>(
        &self,
        read: impl AsyncFn() -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(message) = self.exhausted.get() {
            return Err(Error::TimedOut(message.clone()));
        }
        let state = Mutex::new("it does not answer".to_owned());
        let current = || state.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let tries = async {
            let (mut faults, mut pause) = (0, FIRST_PAUSE);
            loop {
                let error = match read().await {
                    Err(error) => error,
                    answer => return answer,
                };
                match Setback::of(&error) {
                    Setback::Busy => {}
                    Setback::Fault if faults + 1 < MAX_TRIES_AFTER_FAULT => faults += 1,
                    Setback::Fault | Setback::Final => return Err(error),
                }
                *state.lock().unwrap_or_else(PoisonError::into_inner) = error.explain();
                sleep(pause.max(asked_pause(&error))).await;
                pause = (pause * 2).min(LONGEST_PAUSE);
            }
        };
        let notices = async {
            loop {
                sleep(WAIT_BEFORE_NOTICE).await;
                self.give_notice(&current());
            }
        };
        let answer = async {
            tokio::select! {
                answer = tries => answer,
                never = notices => never,
            }
        };
        timeout(self.timeout, answer).await.unwrap_or_else(|_| {
            let message = format!(
                "gave up after the --timeout of {} s: {}",
                self.timeout.as_secs(),
                current()
            );
            Err(Error::TimedOut(self.exhausted.get_or_init(|| message).clone()))
        })
    }

    fn give_notice(&self, state: &str) {
        let mut last = self.last_notice.lock().unwrap_or_else(PoisonError::into_inner);
        if last.is_none_or(|last| last.elapsed() >= TIME_BETWEEN_NOTICES) {
            *last = Some(Instant::now());
            (self.notify)(&format!(
                "waiting up to {} s for the API server: {state}",
                self.timeout.as_secs()
            ));
        }
    }
}

impl Setback {
    fn of(error: &Error) -> Self {
        match error {
            Error::Client(kube::Error::Api(status)) => match status.code {
                429 | 503 | 504 => Self::Busy,
                500.. => Self::Fault,
                _ => Self::Final,
            },
            // A body that is cut short is no JSON.
            Error::Client(
                kube::Error::HyperError(_) | kube::Error::Service(_) | kube::Error::SerdeError(_),
            ) => Self::Fault,
            _ => Self::Final,
        }
    }
}

fn asked_pause(error: &Error) -> Duration {
    let Error::Client(kube::Error::Api(status)) = error else { return Duration::ZERO };
    let seconds = status.details.as_ref().map_or(0, |details| details.retry_after_seconds);
    Duration::from_secs(seconds.into())
}
