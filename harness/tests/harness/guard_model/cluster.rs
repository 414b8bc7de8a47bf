//! An API server with the mutator and the guard, and controllers that copy templates.
//!
//! It is laxer than a real one: no field is immutable, and the user may write every subresource.

use batchwarden_harness::Policy;
use batchwarden_harness::metadata::Rule;
use batchwarden_harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ownership::{self, PASSING_FIELD};
use crate::support::{Built, judge};

pub const LABEL: &str = "fleet.azure.com/reconcile";
pub const ROLLBACK: &str = "deprecated.deployment.rollback.to";

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq)]
pub enum Kind {
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    Pod,
    ReplicaSet,
    ReplicationController,
    StatefulSet,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::CronJob,
        Self::DaemonSet,
        Self::Deployment,
        Self::Job,
        Self::Pod,
        Self::ReplicaSet,
        Self::ReplicationController,
        Self::StatefulSet,
    ];

    pub fn of(object: &Value) -> Self {
        Self::deserialize(&object["kind"]).unwrap()
    }

    /// Pointers to what has labels of its own: the object, and last the Pod or its template.
    pub fn templates(self) -> &'static [&'static str] {
        match self {
            Self::Pod => &[""],
            Self::CronJob => &["", "/spec/jobTemplate", "/spec/jobTemplate/spec/template"],
            _ => &["", "/spec/template"],
        }
    }

    /// What its controller makes, and that controller's account.
    fn child(self) -> Option<(Self, &'static str)> {
        Some(match self {
            Self::CronJob => (Self::Job, "cronjob-controller"),
            Self::DaemonSet => (Self::Pod, "daemon-set-controller"),
            Self::Deployment => (Self::ReplicaSet, "deployment-controller"),
            Self::Job => (Self::Pod, "job-controller"),
            Self::ReplicaSet => (Self::Pod, "replicaset-controller"),
            Self::ReplicationController => (Self::Pod, "replication-controller"),
            Self::StatefulSet => (Self::Pod, "statefulset-controller"),
            Self::Pod => return None,
        })
    }

    pub fn manifest(self, image: &str) -> Value {
        let pod = json!({"containers": [{"name": "main", "image": image}], "securityContext": {"runAsUser": 1}});
        let spec = match self {
            Self::Pod => pod,
            Self::CronJob => json!({"jobTemplate": {"spec": {"template": {"spec": pod}}}}),
            _ => json!({"template": {"spec": pod}}),
        };
        self.object(json!({"name": "app", "namespace": "team"}), &spec)
    }

    fn object(self, metadata: Value, spec: &Value) -> Value {
        let api_version = match self {
            Self::Pod | Self::ReplicationController => "v1",
            Self::Job | Self::CronJob => "batch/v1",
            _ => "apps/v1",
        };
        json!({"apiVersion": api_version, "kind": self, "metadata": metadata, "spec": spec})
    }
}

pub fn owned_by(owner: &Value) -> Value {
    json!([{"kind": owner["kind"], "name": owner["metadata"]["name"], "controller": true}])
}

pub struct Setup {
    mutator: Policy,
    guard: Policy,
    /// The guard sees only what these send it.
    pub guard_rules: Vec<Rule>,
    /// A pointer to what neither policy is shown.
    hidden: Option<&'static str>,
}

impl Setup {
    pub fn new(guard_settings: Value) -> Self {
        let mutator_settings = json!({"adoptOnUpdate": guard_settings["adoptOnUpdate"]});
        let guard = Built::named("managed-label-guard");
        Self {
            mutator: Built::named("job-label-mutation").policy(mutator_settings),
            guard: guard.policy(guard_settings),
            guard_rules: guard.metadata.rules.clone(),
            hidden: None,
        }
    }

    pub fn blind_to(self, pointer: &'static str) -> Self {
        Self { hidden: Some(pointer), ..self }
    }

    fn shown(&self, object: &Value) -> Value {
        let mut shown = object.clone();
        self.hidden.and_then(|pointer| shown.pointer_mut(pointer)).map(Value::take);
        shown
    }

    /// The object as it is stored, or `None` if the request is denied.
    fn admit(
        &self,
        user: &UserInfo,
        subresource: Option<&str>,
        old: Option<&Value>,
        mut new: Value,
    ) -> Option<Value> {
        let operation = if old.is_some() { Operation::Update } else { Operation::Create };
        let request = |new: &Value| {
            let kind = GroupVersionKind::of(new).unwrap();
            let (new, old) = (self.shown(new), old.map(|old| self.shown(old)));
            let request =
                AdmissionRequest::new(kind, operation, user.clone(), Some(&new), old.as_ref());
            AdmissionRequest { sub_resource: subresource.map(Into::into), ..request.unwrap() }
        };
        let patch = judge(&self.mutator, &request(&new)).patch;
        json_patch::patch(&mut new, &patch).unwrap();

        let request = request(&new);
        let path = [&*request.resource.resource].into_iter().chain(subresource);
        let resource = path.collect::<Vec<_>>().join("/");
        let is_guarded = self.guard_rules.iter().any(|rule| {
            rule.api_groups.contains(&request.kind.group)
                && rule.resources.contains(&resource)
                && rule.operations.iter().any(|name| name == operation.as_str())
        });
        (!is_guarded || judge(&self.guard, &request).deny.is_none()).then_some(new)
    }
}

fn writer() -> UserInfo {
    UserInfo::new("aksService", vec!["system:masters".to_owned()])
}

fn alice() -> UserInfo {
    UserInfo::new("alice", vec!["system:authenticated".to_owned()])
}

pub struct Cluster<'s> {
    setup: &'s Setup,
    /// Whether all controllers act as the controller manager's one user.
    shared_identity: bool,
    pub objects: Vec<Value>,
    /// The Pod specs that came from the trusted writer.
    pub supplied: Vec<Value>,
    /// Counts of the user's creations and updates.
    pub admitted: u32,
    pub denied: u32,
}

impl<'s> Cluster<'s> {
    pub fn new(setup: &'s Setup, shared_identity: bool) -> Self {
        let (objects, supplied) = Default::default();
        Self { setup, shared_identity, objects, supplied, admitted: 0, denied: 0 }
    }

    pub fn managed_pods(&self) -> impl Iterator<Item = &Value> {
        let pods = self.objects.iter().filter(|object| Kind::of(object) == Kind::Pod);
        pods.filter(|pod| pod["metadata"]["labels"].get(LABEL).is_some())
    }

    pub fn apply(&mut self, kind: Kind) {
        let image = format!("release:{}", self.supplied.len());
        self.supplied.push(Kind::Pod.manifest(&image)["spec"].take());
        self.write(&writer(), self.find(kind), None, kind.manifest(&image));
    }

    pub fn apply_server_side(&mut self, kind: Kind) {
        let (at, pod_spec) =
            (self.find(kind), format!("{}/spec", kind.templates().last().unwrap()));
        let stored = at.map(|at| &self.objects[at]);
        let mut manifest = kind.manifest(&format!("release:{}", self.supplied.len()));
        let had_it =
            stored.is_some_and(|it| it.pointer(&format!("{pod_spec}/{PASSING_FIELD}")).is_some());
        if !had_it {
            manifest.pointer_mut(&pod_spec).unwrap()[PASSING_FIELD] = json!(true);
        }
        self.supplied.push(manifest.pointer(&pod_spec).unwrap().clone());
        self.write(&writer(), at, None, ownership::apply(stored, manifest, &pod_spec));
    }

    pub fn instantiate(&mut self) {
        if let Some(at) = self.find(Kind::CronJob) {
            let template = &self.objects[at]["spec"]["jobTemplate"];
            let metadata = json!({"name": "by-hand", "namespace": "team", "labels": template["metadata"]["labels"],
                                  "annotations": {"cronjob.kubernetes.io/instantiate": "manual"}});
            self.write(&writer(), None, None, Kind::Job.object(metadata, &template["spec"]));
        }
    }

    pub fn annotate(&mut self, kind: Kind) {
        if let Some(at) = self.find(kind) {
            let mut object = self.objects[at].clone();
            object["metadata"]["annotations"]["seen"] = json!("yes");
            self.write(&writer(), Some(at), None, object);
        }
    }

    /// What has the name is deleted first.
    pub fn user_creates(&mut self, object: Value) {
        if let Some(at) = self.find(Kind::of(&object)) {
            self.objects.swap_remove(at);
            // She keeps something to aim at, should the creation be denied.
            self.objects.push(Kind::Pod.object(json!({"name": "spare"}), &json!({})));
        }
        self.user_writes(None, None, object);
    }

    pub fn user_updates(&mut self, at: usize, subresource: Option<&str>, mut object: Value) {
        match subresource {
            // The API server keeps the stored spec, but takes the metadata.
            Some("status") => object["spec"] = self.objects[at]["spec"].clone(),
            Some(_) if Kind::of(&object) != Kind::Pod => return,
            _ => {}
        }
        self.user_writes(Some(at), subresource, object);
    }

    /// As with the `PodTopologyLabelsAdmission` gate, the Binding's labels go to the Pod.
    pub fn user_binds(&mut self, at: usize) {
        let labels = json!({"metadata": {"labels": {LABEL: "managed"}}});
        let mut binding = json!({"apiVersion": "v1", "kind": "Binding"});
        json_patch::merge(&mut binding, &labels);
        if Kind::of(&self.objects[at]) == Kind::Pod
            && self.setup.admit(&alice(), None, None, binding).is_some()
        {
            json_patch::merge(&mut self.objects[at], &labels);
        }
    }

    fn user_writes(&mut self, at: Option<usize>, subresource: Option<&str>, object: Value) {
        if self.write(&alice(), at, subresource, object) {
            self.admitted += 1;
        } else {
            self.denied += 1;
        }
    }

    fn find(&self, kind: Kind) -> Option<usize> {
        self.objects.iter().position(|it| Kind::of(it) == kind && it["metadata"]["name"] == "app")
    }

    fn write(
        &mut self,
        user: &UserInfo,
        at: Option<usize>,
        subresource: Option<&str>,
        object: Value,
    ) -> bool {
        let old = at.map(|at| &self.objects[at]);
        let Some(stored) = self.setup.admit(user, subresource, old, object) else { return false };
        match at {
            Some(at) => self.objects[at] = stored,
            None => self.objects.push(stored),
        }
        self.reconcile(at.unwrap_or(self.objects.len() - 1));
        true
    }

    /// The controller answers every write with a new child, as if the last one had just ended.
    fn reconcile(&mut self, at: usize) {
        let mut parent = self.objects[at].clone();
        let Some((child, account)) = Kind::of(&parent).child() else { return };
        let name = match self.shared_identity {
            true => "system:kube-controller-manager".to_owned(),
            false => format!("system:serviceaccount:kube-system:{account}"),
        };
        let (controller, owners) = (UserInfo::new(&name, Vec::new()), owned_by(&parent));

        if child == Kind::ReplicaSet && parent["metadata"]["annotations"].get(ROLLBACK).is_some() {
            let is_revision =
                |it: &&Value| Kind::of(it) == child && it["metadata"]["ownerReferences"] == owners;
            if let Some(revision) = self.objects.iter().rfind(is_revision) {
                parent["spec"]["template"] = revision["spec"]["template"].clone();
            }
            parent["metadata"]["annotations"].as_object_mut().unwrap().remove(ROLLBACK);
            self.write(&controller, Some(at), None, parent);
            return;
        }
        let template = parent.pointer(Kind::of(&parent).templates()[1]).unwrap();
        let spec = if child == Kind::ReplicaSet { &parent["spec"] } else { &template["spec"] };
        let labels = &template["metadata"]["labels"];
        let metadata = json!({"name": "child", "labels": labels, "ownerReferences": owners});
        self.write(&controller, None, None, child.object(metadata, spec));
    }
}
