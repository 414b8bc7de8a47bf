//! The settings of the policies that repeat Kueue's job webhooks, named as in Kueue's own configuration.

use super::job::JobKind;
use super::kinds::Kind;
use crate::json::StringMap;
use crate::policy::settings::SettingsError;
use crate::{Request, kueue_settings};

kueue_settings! {
    /// The parts of Kueue's configuration that bear on the admission of jobs.
    pub struct JobSettings {}
}

impl JobSettings {
    /// Refuses what Kueue would refuse in its own configuration.
    pub fn check(&self) -> Result<(), SettingsError> {
        self.configuration().check()
    }

    /// The kind of the request's object, if it is a Job or an MPIJob that Kueue manages.
    pub fn job_kind(&self, request: &Request<'_>) -> Option<JobKind> {
        let framework = Kind::of(request)?.framework();
        JobKind::of(framework).filter(|_| self.integrations.enables(framework.name))
    }

    /// Whether the namespace is managed, or `None` if that depends on its labels.
    pub fn manages_by_name(&self, namespace: &str) -> Option<bool> {
        self.configuration().manages_by_name(namespace)
    }

    /// Whether the namespace with this name and these labels is managed.
    pub fn manages(&self, namespace: &str, labels: &StringMap<'_>) -> bool {
        self.configuration().manages(namespace, labels)
    }
}
