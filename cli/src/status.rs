/// How a command ended. The number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    /// A denial, a failed case or a failed diagnosis.
    Failed = 1,
    BadInput = 2,
}
