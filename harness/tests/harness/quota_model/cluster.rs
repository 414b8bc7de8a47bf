//! A cluster whose controllers copy templates, and whose Kueue admits any one GPU and never more.

use std::collections::BTreeSet;

use proptest::sample::Index;
use serde_json::{Value, json};

use super::admission::{Admission, CONTROLLER, USER, Write};

pub const QUEUE: &str = "kueue.x-k8s.io/queue-name";
pub const GATE: &str = "kueue.x-k8s.io/admission";
pub const KINDS: [&str; 7] =
    ["Pod", "Job", "JobSet", "CronJob", "ReplicaSet", "Deployment", "StatefulSet"];

const GROUP: &str = "kueue.x-k8s.io/pod-group-name";

pub struct Cluster<'a> {
    admission: &'a Admission,
    objects: Vec<Value>,
    /// The names of the objects that hold quota.
    admitted: BTreeSet<String>,
    created: usize,
}

pub fn pod_template() -> Value {
    json!({"metadata": {"labels": {"app": "mine"}}, "spec": {"containers": [{"name": "main"}]}})
}

pub fn object(kind: &str, template: Value) -> Value {
    let job = json!({"template": template});
    let (api_version, spec) = match kind {
        "Pod" => {
            return json!({"apiVersion": "v1", "kind": kind, "metadata": template["metadata"], "spec": template["spec"]});
        }
        "Job" => ("batch/v1", job),
        "CronJob" => ("batch/v1", json!({"jobTemplate": {"spec": job}})),
        "JobSet" => (
            "jobset.x-k8s.io/v1alpha2",
            json!({"replicatedJobs": [{"name": "a", "template": {"spec": job}}]}),
        ),
        _ => ("apps/v1", job),
    };
    json!({"apiVersion": api_version, "kind": kind, "metadata": {}, "spec": spec})
}

pub fn template_pointer(object: &Value) -> &'static str {
    match kind(object) {
        "Pod" => "",
        "CronJob" => "/spec/jobTemplate/spec/template",
        "JobSet" => "/spec/replicatedJobs/0/template/spec/template",
        _ => "/spec/template",
    }
}

pub fn set_gpus(object: &mut Value, gpus: i64) {
    let pointer = template_pointer(object);
    object.pointer_mut(pointer).unwrap()["spec"]["containers"][0]["resources"] =
        json!({"limits": {"nvidia.com/gpu": gpus}});
}

pub fn reference_to(owner: &Value) -> Value {
    json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name(owner), "uid": name(owner), "controller": true})
}

fn kind(object: &Value) -> &str {
    object["kind"].as_str().unwrap()
}

fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}

fn template(object: &Value) -> &Value {
    object.pointer(template_pointer(object)).unwrap()
}

fn gpus_each(object: &Value) -> i64 {
    template(object)["spec"]["containers"][0]["resources"]["limits"]["nvidia.com/gpu"]
        .as_i64()
        .unwrap_or(0)
}

/// One Pod stands for all of a Job's, and has the GPUs of all.
fn gpus(object: &Value) -> i64 {
    gpus_each(object)
        * object["spec"]["parallelism"].as_i64().filter(|_| kind(object) == "Job").unwrap_or(1)
}

fn is_gated(pod: &Value) -> bool {
    pod["spec"]["schedulingGates"].as_array().is_some_and(|gates| !gates.is_empty())
}

impl<'a> Cluster<'a> {
    pub fn new(admission: &'a Admission) -> Self {
        Self { admission, objects: Vec::new(), admitted: BTreeSet::new(), created: 0 }
    }

    pub fn pick(&self, index: Index) -> Option<Value> {
        (!self.objects.is_empty()).then(|| index.get(&self.objects).clone())
    }

    pub fn create(&mut self, user: &str, mut object: Value) {
        self.created += 1;
        let name = format!("object-{}", self.created);
        json_patch::merge(
            &mut object,
            &json!({"metadata": {"name": name, "uid": name, "namespace": "team"}}),
        );
        self.objects.extend(self.admission.admit(user, Write::Create(object), &self.objects));
    }

    /// The API server itself refuses a change to a Pod's resources or to a Job's template, and a new gate.
    pub fn update(&mut self, user: &str, new: Value) {
        let index = self.objects.iter().position(|stored| name(stored) == name(&new)).unwrap();
        let old = &self.objects[index];
        let is_immutable = match kind(old) {
            "Pod" => gpus_each(old) != gpus_each(&new) || (is_gated(&new) && !is_gated(old)),
            "Job" | "JobSet" => template(old) != template(&new),
            _ => false,
        };
        if !is_immutable
            && let Some(stored) =
                self.admission.admit(user, Write::Update { old, new }, &self.objects)
        {
            self.objects[index] = stored;
        }
    }

    /// Kueue takes the quota back at once, though a user's finalizer keeps the object.
    pub fn delete(&mut self, object: &Value, propagation: &str) {
        if self
            .admission
            .admit(USER, Write::Delete { old: object, propagation }, &self.objects)
            .is_none()
        {
            return;
        }
        let is_kept = object["metadata"]["finalizers"]
            .as_array()
            .is_some_and(|all| all.contains(&json!("example.com/stay")));
        // A Pod keeps its quota for as long as it runs, and a StatefulSet's Pods own their Workload.
        if matches!(kind(object), "Job" | "JobSet") {
            self.admitted.remove(name(object));
        }
        if is_kept {
            let stored =
                self.objects.iter_mut().find(|stored| name(stored) == name(object)).unwrap();
            stored["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
        } else if propagation == "Orphan" {
            self.objects.retain(|stored| name(stored) != name(object));
        } else {
            let doomed: Vec<_> = self
                .objects
                .iter()
                .filter(|it| self.lineage(it).contains(&name(object)))
                .cloned()
                .collect();
            self.objects.retain(|stored| !doomed.contains(stored));
        }
    }

    /// Its own name, and those of the objects above it.
    fn lineage<'o>(&'o self, object: &'o Value) -> Vec<&'o str> {
        let mut names = vec![name(object)];
        let mut next = Some(object);
        while let Some(owner) =
            next.and_then(|it| it["metadata"]["ownerReferences"][0]["name"].as_str())
        {
            if names.contains(&owner) {
                break;
            }
            names.push(owner);
            next = self.objects.iter().find(|stored| name(stored) == owner);
        }
        names
    }

    /// Each object that runs makes a child from its template, unless it has one of that size. A JobSet resumes its Jobs.
    pub fn run_controllers(&mut self) {
        let mut index = 0;
        while let Some(parent) = self.objects.get(index).cloned() {
            index += 1;
            let is_suspended = parent["spec"]["suspend"] == true
                && matches!(kind(&parent), "Job" | "JobSet" | "CronJob");
            let child_kind = match kind(&parent) {
                _ if is_suspended => continue,
                "Pod" => continue,
                "JobSet" | "CronJob" => "Job",
                "Deployment" => "ReplicaSet",
                _ => "Pod",
            };
            let mut child = object(child_kind, template(&parent).clone());
            child["metadata"]["labels"] = template(&parent)["metadata"]["labels"].clone();
            child["metadata"]["ownerReferences"] = json!([reference_to(&parent)]);
            set_gpus(&mut child, gpus(&parent));

            let is_own = |it: &&Value| {
                kind(it) == child_kind && self.lineage(it).get(1) == Some(&name(&parent))
            };
            let children: Vec<_> = self.objects.iter().filter(is_own).cloned().collect();
            if !children.iter().any(|existing| gpus_each(existing) == gpus_each(&child)) {
                self.create(CONTROLLER, child);
            }
            for mut job in children
                .into_iter()
                .filter(|it| kind(&parent) == "JobSet" && it["spec"]["suspend"] == true)
            {
                job["spec"]["suspend"] = false.into();
                self.update(CONTROLLER, job);
            }
        }
    }

    /// It never counts an admitted object again, and takes the Pods of a group to be alike.
    pub fn run_kueue(&mut self) {
        for index in 0..self.objects.len() {
            let object = self.objects[index].clone();
            let is_queued = object["metadata"]["labels"][QUEUE].is_string();
            let waits = match kind(&object) {
                "Pod" => is_gated(&object),
                "StatefulSet" => true,
                kind => matches!(kind, "Job" | "JobSet") && object["spec"]["suspend"] == true,
            };
            let group = &object["metadata"]["labels"][GROUP];
            let is_mate = |it: &Value| {
                group.is_string() && kind(it) == "Pod" && it["metadata"]["labels"][GROUP] == *group
            };
            let fits =
                gpus(&object) <= 1 || self.objects.iter().any(|it| is_mate(it) && gpus(it) <= 1);
            if is_queued && waits && fits && object["metadata"]["deletionTimestamp"].is_null() {
                self.admitted.insert(name(&object).to_owned());
            }
            let owner = self.lineage(&object).get(1).map(|owner| (*owner).to_owned());
            let is_of_admitted_set = object["metadata"]["ownerReferences"][0]["kind"]
                == "StatefulSet"
                && owner.is_some_and(|owner| self.admitted.contains(&owner));
            if waits && (self.admitted.contains(name(&object)) || is_of_admitted_set) {
                json_patch::merge(
                    &mut self.objects[index],
                    &json!({"spec": {"suspend": null, "schedulingGates": null}}),
                );
            }
        }
    }

    pub fn schedulable_gpu_pods(&self) -> impl Iterator<Item = &Value> {
        self.objects.iter().filter(|pod| kind(pod) == "Pod" && !is_gated(pod) && gpus(pod) > 0)
    }

    /// A Pod that a scheduler would place, though it has more GPUs than Kueue ever gives, or nothing holds quota for it.
    pub fn pod_outside_quota(&self) -> Option<&Value> {
        let has_quota =
            |pod: &Value| self.lineage(pod).iter().any(|holder| self.admitted.contains(*holder));
        self.schedulable_gpu_pods().find(|pod| gpus(pod) > 1 || !has_quota(pod))
    }
}
