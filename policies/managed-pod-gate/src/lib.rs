//! On a hub cluster, admits only the Pods and ReplicaSets that controllers make for managed workloads.
//!
//! `match.cel` and `message.cel` say the same in CEL, for the native twin.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shared::fleet::{Controller, LabelKey, LabelValue, Place, ReservedPrefixes, WorkloadKind};
use shared::kube::names::DNS_LABEL;
use shared::policy::patterns;
use shared::policy::settings::{SettingsError, check_each};
use shared::{Change, Denial, Policy, Request, Verdict};

shared::export!(ManagedPodGate);

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ManagedPodGate {
    label_key: LabelKey,
    label_value: LabelValue,
    reserved_namespace_prefixes: ReservedPrefixes,
    /// Further namespaces to leave alone, by exact name.
    #[schemars(inner(pattern(patterns::DNS_LABEL)))]
    #[schemars(extend("x-batchwarden-role" = "exemptNamespaces"))]
    exempt_namespaces: Vec<String>,
    /// The controllers that may create managed Pods. Widen it together with the mutator's `kinds`.
    pod_controllers: Vec<PodController>,
    /// Count `system:kube-controller-manager` as every controller, for clusters that run them under that one user.
    trust_controller_manager: bool,
}

impl Default for ManagedPodGate {
    fn default() -> Self {
        Self {
            label_key: LabelKey::default(),
            label_value: LabelValue::default(),
            reserved_namespace_prefixes: ReservedPrefixes::default(),
            exempt_namespaces: Vec::new(),
            pod_controllers: vec![PodController::ReplicaSet, PodController::Job],
            trust_controller_manager: true,
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
enum PodController {
    #[serde(rename = "replicaset-controller")]
    ReplicaSet,
    #[serde(rename = "job-controller")]
    Job,
    #[serde(rename = "statefulset-controller")]
    StatefulSet,
    #[serde(rename = "daemon-set-controller")]
    DaemonSet,
    #[serde(rename = "replication-controller")]
    Replication,
}

impl From<PodController> for Controller {
    fn from(controller: PodController) -> Self {
        match controller {
            PodController::ReplicaSet => Self::ReplicaSet,
            PodController::Job => Self::Job,
            PodController::StatefulSet => Self::StatefulSet,
            PodController::DaemonSet => Self::DaemonSet,
            PodController::Replication => Self::Replication,
        }
    }
}

impl Policy for ManagedPodGate {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.label_key.check()?;
        self.label_value.check()?;
        self.reserved_namespace_prefixes.check()?;
        check_each("exemptNamespaces", &self.exempt_namespaces, |name| DNS_LABEL.check(name))
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let creators: Vec<Controller> = match WorkloadKind::of(request) {
            _ if self.exempts(&request.namespace) => return Ok(Verdict::accept()),
            Some(WorkloadKind::Pod) => {
                self.pod_controllers.iter().map(|controller| (*controller).into()).collect()
            }
            Some(WorkloadKind::ReplicaSet) => vec![Controller::Deployment],
            _ => return Ok(Verdict::accept()),
        };
        let Change::Create(object) = request.change()? else { return Ok(Verdict::accept()) };
        let (key, value, kind) = (&*self.label_key, &*self.label_value, &request.kind.kind);
        let is_by_controller =
            creators.iter().any(|controller| controller.is(&request.user, false))
                || (self.trust_controller_manager
                    && request.user.name == shared::fleet::CONTROLLER_MANAGER);

        let problem = if Place::OWN.label(object, key)?.as_deref() != Some(value) {
            format!("this {kind} lacks the label {key}={value}")
        } else if !is_by_controller {
            format!(
                "this {kind} has the label {key}={value}, but its creator is not an allowed controller"
            )
        } else {
            return Ok(Verdict::accept());
        };
        Ok(Verdict::deny(Denial::forbidden(format!(
            "{problem}: outside its reserved namespaces, this cluster runs only what controllers create for a \
             trusted writer's workloads"
        ))))
    }
}

impl ManagedPodGate {
    fn exempts(&self, namespace: &str) -> bool {
        self.reserved_namespace_prefixes.cover(namespace)
            || self.exempt_namespaces.iter().any(|name| name == namespace)
    }
}
