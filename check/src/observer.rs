//! What a check has to say while it runs.

/// Is told of a run as it goes, from any thread. What to show of it is the caller's affair.
pub trait Observer: Sync {
    /// Something about the input or the policies that may make the results other than was meant.
    fn warn(&self, _message: &str) {}

    /// The input is read, and so many objects are to be judged.
    fn start(&self, _objects: usize) {}

    /// A scan has a page of a resource, such as `jobs`, of which there are about so many in all.
    fn reading(&self, _resource: &str, _objects: usize) {}

    /// One more object is judged.
    fn advance(&self) {}
}

/// Ignores all of it.
pub struct Silent;

impl Observer for Silent {}
