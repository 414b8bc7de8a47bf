//! The settings of the policies that repeat Kueue's job webhooks, named as in Kueue's own configuration.

crate::kueue_settings! {
    /// The parts of Kueue's configuration that bear on the admission of jobs.
    pub struct JobSettings {}
}
