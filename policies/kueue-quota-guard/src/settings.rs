//! What is guarded, and who is trusted.

use shared::Request;
use shared::kube::names::{DNS_LABEL, LABEL_KEY};
use shared::policy::patterns;
use shared::policy::settings::{SettingsError, check_each, not_blank};

/// The identity of all of Kubernetes' controllers, where they have no accounts of their own.
const CONTROLLER_MANAGER: &str = "system:kube-controller-manager";
const GARBAGE_COLLECTOR: &str = "system:serviceaccount:kube-system:generic-garbage-collector";

const RESOURCES: [&str; 6] = [
    "nvidia.com/gpu",
    "nvidia.com/gpu.*",
    "nvidia.com/mig-*",
    "amd.com/gpu",
    "google.com/tpu",
    "aws.amazon.com/neuron*",
];

/// Each as `namespace:name`.
const CONTROLLER_ACCOUNTS: [&str; 20] = [
    "kube-system:cronjob-controller",
    "kube-system:daemon-set-controller",
    "kube-system:deployment-controller",
    "kube-system:generic-garbage-collector",
    "kube-system:job-controller",
    "kube-system:namespace-controller",
    "kube-system:replicaset-controller",
    "kube-system:replication-controller",
    "kube-system:statefulset-controller",
    "kube-system:ttl-after-finished-controller",
    "appwrapper-system:appwrapper-controller-manager",
    "jobset-system:jobset-controller-manager",
    "kubeflow:training-operator",
    "kubeflow-system:jobset-controller",
    "kubeflow-system:jobset-controller-manager",
    "kubeflow-system:kubeflow-trainer-controller-manager",
    "kuberay-system:kuberay-operator",
    "lws-system:lws-controller-manager",
    "mpi-operator:mpi-operator",
    "ray-system:kuberay-operator",
];

fn default_controllers() -> Vec<String> {
    let accounts = CONTROLLER_ACCOUNTS.iter().map(|name| ["system:serviceaccount:", name].concat());
    [CONTROLLER_MANAGER.to_owned()].into_iter().chain(accounts).collect()
}

shared::kueue_settings! {
    /// What is guarded, who is trusted, and which jobs Kueue manages.
    pub struct QuotaGuard {
        /// The guarded resources. A name that ends in `*` is a prefix.
        #[schemars(length(min = 1), inner(pattern(format!(r"{}|^[^*]+\*$", patterns::LABEL_KEY))))]
        resources: Vec<String> = RESOURCES.map(str::to_owned).into(),
        /// Whether a Pod's resource claims, through which DRA gives it devices, are guarded too.
        guard_resource_claims: bool = false,
        /// The users whose objects are trusted to be what their owner asked for. No tenant may be able to act as one.
        #[schemars(inner(pattern(patterns::NOT_BLANK)))]
        controllers: Vec<String> = default_controllers(),
        /// Kueue's own accounts, which start and stop jobs.
        #[schemars(extend("x-batchwarden-role" = "kueueAccounts"))]
        #[schemars(inner(pattern(patterns::NOT_BLANK)))]
        scheduling_delegates: Vec<String> = vec!["system:serviceaccount:kueue-system:kueue-controller-manager".to_owned()],
        /// Whether users may make Pod groups. A Pod of a group can claim the quota of a smaller one.
        allow_pod_groups: bool = false,
        /// Users who may do anything.
        #[schemars(inner(pattern(patterns::NOT_BLANK)))]
        exempt_users: Vec<String> = Vec::new(),
        /// Namespaces in which anything may be done, such as the GPU operator's.
        #[schemars(extend("x-batchwarden-role" = "exemptNamespaces"))]
        #[schemars(inner(pattern(patterns::DNS_LABEL)))]
        exempt_namespaces: Vec<String> = Vec::new(),
    }
}

impl QuotaGuard {
    pub fn check(&self) -> Result<(), SettingsError> {
        self.configuration().check()?;
        if self.resources.is_empty() {
            let problem =
                "must not be empty, which would turn the policy off; leave it out for the default";
            return Err(SettingsError::new("resources", problem));
        }
        check_each("resources", &self.resources, |name| match name.strip_suffix('*') {
            Some(prefix) if prefix.is_empty() || prefix.contains('*') => {
                Err("must be a resource's name, or the start of one and then '*'")
            }
            Some(_) => Ok(()),
            None => LABEL_KEY.check(name),
        })?;
        check_each("controllers", &self.controllers, not_blank)?;
        check_each("schedulingDelegates", &self.scheduling_delegates, not_blank)?;
        check_each("exemptUsers", &self.exempt_users, not_blank)?;
        check_each("exemptNamespaces", &self.exempt_namespaces, |name| DNS_LABEL.check(name))
    }

    pub fn guards(&self, resource: &str) -> bool {
        self.resources.iter().any(|pattern| match pattern.strip_suffix('*') {
            Some(prefix) => resource.starts_with(prefix),
            None => pattern == resource,
        })
    }

    pub fn exempts(&self, request: &Request<'_>) -> bool {
        let mut users = self.exempt_users.iter().chain(&self.scheduling_delegates);
        users.any(|user| *user == request.user.name)
            || self.exempt_namespaces.iter().any(|namespace| *namespace == request.namespace)
            || self.configuration().manages_by_name(&request.namespace) == Some(false)
    }

    pub fn is_controller(&self, user: &str) -> bool {
        self.controllers.iter().any(|controller| controller == user)
    }
}

pub fn is_garbage_collector(user: &str) -> bool {
    [GARBAGE_COLLECTOR, CONTROLLER_MANAGER].contains(&user)
}
