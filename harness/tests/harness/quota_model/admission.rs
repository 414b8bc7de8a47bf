//! The real modules: ours in the place of Kueue's webhooks, and the guard.

use std::sync::Arc;

use batchwarden_harness::Policy;
use batchwarden_harness::lookup::{Cluster, Offline};
use batchwarden_harness::review::{
    AdmissionRequest, Decision, GroupVersionKind, Operation, UserInfo,
};
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use crate::support::Built;

pub const USER: &str = "mallory";
pub const CONTROLLER: &str = "system:serviceaccount:kube-system:job-controller";

pub struct Admission {
    /// The mutators first.
    policies: Vec<Policy>,
}

pub enum Write<'w> {
    Create(Value),
    Update { old: &'w Value, new: Value },
    Delete { old: &'w Value, propagation: &'w str },
}

impl Admission {
    /// With no settings, there is no guard.
    pub fn new(guard_settings: Option<Value>) -> Self {
        let kueues = [
            "kueue-job-defaults",
            "kueue-pod-defaults",
            "kueue-job-validation",
            "kueue-pod-validation",
        ];
        let kueues = kueues.into_iter().map(|id| Built::named(id).policy(json!({})));
        let guard =
            guard_settings.map(|settings| Built::named("kueue-quota-guard").policy(settings));
        Self { policies: kueues.chain(guard).collect() }
    }

    /// The object as it is stored, if the write is admitted.
    pub fn admit(&self, user: &str, write: Write<'_>, stored: &[Value]) -> Option<Value> {
        let (operation, mut object, old, options) = match write {
            Write::Create(new) => (Operation::Create, new, None, None),
            Write::Update { old, new } => (Operation::Update, new, Some(old), None),
            Write::Delete { old, propagation } => (
                Operation::Delete,
                old.clone(),
                Some(old),
                Some(json!({"propagationPolicy": propagation})),
            ),
        };
        let cluster: Arc<dyn Cluster> = Arc::new(stored.iter().cloned().collect::<Offline>());
        for policy in &self.policies {
            let (kind, user) =
                (GroupVersionKind::of(&object).unwrap(), UserInfo::new(user, Vec::new()));
            let new = Some(&object).filter(|_| operation != Operation::Delete);
            let mut request = AdmissionRequest::new(kind, operation, user, new, old).unwrap();
            request.options = options.as_ref().map(|options| to_raw_value(options).unwrap());
            match policy.evaluate(&request, cluster.clone()).unwrap().decision {
                Decision::Allow => {}
                Decision::Patch(patch) => json_patch::patch(&mut object, &patch).unwrap(),
                Decision::Deny(_) => return None,
            }
        }
        Some(object)
    }
}
