//! The settings of the two job policies, named as in Kueue's own configuration.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::integrations::Integrations;
use super::job::JobKind;
use super::kinds::Kind;
use super::selector::NamespaceSelector;
use crate::Request;
use crate::json::StringMap;
use crate::kube::field::Path;
use crate::kube::names::DNS_LABEL;
use crate::kube::text::Quoted;
use crate::policy::settings::SettingsError;

/// The parts of Kueue's configuration that bear on the admission of jobs.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct JobSettings {
    /// Whether jobs that name no queue are suspended too, in the managed namespaces.
    pub manage_jobs_without_queue_name: bool,
    /// The namespaces where Kueue manages jobs that name no queue; if empty, all but `kube-system` and `kueueNamespace`.
    #[schemars(extend("x-batchwarden-role" = "namespaceSelector"))]
    managed_jobs_namespace_selector: NamespaceSelector,
    /// The namespace that Kueue runs in, which the selector must not match.
    #[schemars(extend("x-batchwarden-role" = "kueueNamespace"))]
    kueue_namespace: String,
    /// The kinds that Kueue manages.
    pub integrations: Integrations,
}

impl Default for JobSettings {
    fn default() -> Self {
        Self {
            manage_jobs_without_queue_name: false,
            managed_jobs_namespace_selector: NamespaceSelector::default(),
            kueue_namespace: "kueue-system".to_owned(),
            integrations: Integrations::default(),
        }
    }
}

impl JobSettings {
    /// Refuses what Kueue would refuse in its own configuration.
    pub fn check(&self) -> Result<(), SettingsError> {
        DNS_LABEL
            .check(&self.kueue_namespace)
            .map_err(|problem| SettingsError::new("kueueNamespace", problem))?;
        let path = Path::new("managedJobsNamespaceSelector");
        self.managed_jobs_namespace_selector.check(&path)?;
        // Kueue could not start again if the cluster's own jobs had to wait for it.
        for namespace in self.system_namespaces() {
            if self.manages(namespace, &StringMap::default()) {
                let problem = format!("must not match the namespace {}", Quoted(namespace));
                return Err(SettingsError::new(path, problem));
            }
        }
        self.integrations.check()
    }

    /// The kind of job that the request is for, if it is one to judge.
    pub fn kind_to_judge(&self, request: &Request<'_>) -> Option<Kind> {
        let kind = Kind::of(request).filter(|_| request.sub_resource.is_empty())?;
        self.integrations.enables(kind.framework().name).then_some(kind)
    }

    /// As [`Self::kind_to_judge`], for a Job or an MPIJob only.
    pub fn job_kind(&self, request: &Request<'_>) -> Option<JobKind> {
        JobKind::of(self.kind_to_judge(request)?.framework())
    }

    /// Whether the namespace is managed, or `None` if that depends on its labels.
    pub fn manages_by_name(&self, namespace: &str) -> Option<bool> {
        if self.managed_jobs_namespace_selector.is_empty() {
            Some(!self.system_namespaces().contains(&namespace))
        } else {
            self.managed_jobs_namespace_selector.matches_name(namespace)
        }
    }

    /// Whether the namespace with this name and these labels is managed.
    pub fn manages(&self, namespace: &str, labels: &StringMap<'_>) -> bool {
        self.manages_by_name(namespace)
            .unwrap_or_else(|| self.managed_jobs_namespace_selector.matches(namespace, labels))
    }

    fn system_namespaces(&self) -> [&str; 2] {
        ["kube-system", &self.kueue_namespace]
    }
}
