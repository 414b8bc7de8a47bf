//! Whether Kueue manages the job's namespace.

use shared::Denial;
use shared::kube::text::Quoted;
use shared::kueue::settings::JobSettings;
use shared::policy::lookup::Lookup;

/// Looked up at most once, and not at all where its name gives the answer.
pub struct Namespace<'a> {
    pub name: &'a str,
    settings: &'a JobSettings,
    is_managed: Option<bool>,
}

impl<'a> Namespace<'a> {
    pub fn new(name: &'a str, settings: &'a JobSettings) -> Self {
        Self { name, settings, is_managed: settings.manages_by_name(name) }
    }

    pub fn is_known_unmanaged(&self) -> bool {
        self.is_managed == Some(false)
    }

    pub fn is_managed(&mut self) -> Result<bool, Denial> {
        if self.is_managed.is_none() {
            let lookup = Lookup {
                api_version: "v1",
                kind: "Namespace",
                namespace: None,
                name: self.name,
                fields: &["metadata"],
                may_be_stale: true,
            };
            let answer = lookup.get(|namespace| {
                Ok(self
                    .settings
                    .manages(self.name, &namespace.at(&["metadata", "labels"])?.read()?))
            })?;
            self.is_managed = answer.found();
        }
        self.is_managed.ok_or_else(|| {
            Denial::undecided(format!(
                "cannot match managedJobsNamespaceSelector: the namespace {} does not exist",
                Quoted(self.name)
            ))
        })
    }
}
