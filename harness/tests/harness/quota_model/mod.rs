//! Whatever a user asks for, and whatever Kueue and the controllers do about it, no Pod with a GPU can be
//! scheduled unless Kueue has admitted it or a job above it.

mod admission;
mod cluster;

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, TestError, TestRunner};
use serde_json::{Value, json};

use crate::support::runner;
use admission::{Admission, USER};
use cluster::{Cluster, GATE, KINDS, QUEUE, pod_template, set_gpus, template_pointer};

#[derive(Clone, Debug)]
enum Step {
    Create(&'static str, Vec<Edit>),
    Update(Index, Vec<Edit>),
    Delete(Index, &'static str),
}

#[derive(Clone, Debug)]
enum Edit {
    /// None, one that Kueue admits, or more than it ever would.
    Gpus(i64),
    /// A merge patch for the object.
    Object(Value),
    /// One for its Pod template.
    Template(Value),
    Owner(Option<Index>),
}

fn edit() -> impl Strategy<Value = Edit> + Clone {
    let marks = vec![
        json!({"metadata": {"labels": {QUEUE: "gpu"}}}),
        json!({"metadata": {"labels": {QUEUE: null}}}),
        json!({"metadata": {"labels": {"app": "other"}}}),
        json!({"metadata": {"annotations": {"kueue.x-k8s.io/pod-suspending-parent": "statefulset"}}}),
        json!({"metadata": {"labels": {QUEUE: "gpu", "kueue.x-k8s.io/pod-group-name": "ring"},
               "annotations": {"kueue.x-k8s.io/pod-group-total-count": "2", "kueue.x-k8s.io/role-hash": "same"}}}),
    ];
    let of_objects = vec![
        json!({"spec": {"suspend": true}}),
        json!({"spec": {"suspend": false}}),
        json!({"spec": {"parallelism": 50}}),
        json!({"metadata": {"finalizers": ["example.com/stay"]}}),
    ];
    let of_pods = vec![
        json!({"spec": {"schedulingGates": null}}),
        json!({"spec": {"schedulingGates": [{"name": GATE}]}}),
    ];
    prop_oneof![
        2 => select(vec![0, 1, 50]).prop_map(Edit::Gpus),
        2 => select(marks.clone()).prop_map(Edit::Object),
        2 => select(of_objects).prop_map(Edit::Object),
        2 => select([marks, of_pods].concat()).prop_map(Edit::Template),
        1 => any::<Option<Index>>().prop_map(Edit::Owner),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    // Most new objects start out honest, or few would get far enough to be of use.
    let start = (select(vec![0, 1, 1, 50, 50]), proptest::bool::weighted(0.8)).prop_map(
        |(gpus, is_queued)| {
            let label = json!({"metadata": {"labels": {QUEUE: is_queued.then_some("gpu")}}});
            vec![Edit::Gpus(gpus), Edit::Object(label)]
        },
    );
    let create = (select(&KINDS[..]), start, vec(edit(), 0..2));
    prop_oneof![
        4 => create.prop_map(|(kind, start, more)| Step::Create(kind, [start, more].concat())),
        5 => (any::<Index>(), vec(edit(), 1..3)).prop_map(|(object, edits)| Step::Update(object, edits)),
        1 => (any::<Index>(), select(vec!["Background", "Orphan"])).prop_map(|(object, how)| Step::Delete(object, how)),
    ]
}

fn edited(mut object: Value, edits: Vec<Edit>, cluster: &Cluster) -> Value {
    for edit in edits {
        match edit {
            Edit::Gpus(gpus) => set_gpus(&mut object, gpus),
            Edit::Object(patch) => json_patch::merge(&mut object, &patch),
            Edit::Template(patch) => {
                let pointer = template_pointer(&object);
                json_patch::merge(object.pointer_mut(pointer).unwrap(), &patch);
            }
            Edit::Owner(owner) => {
                let owner = owner.and_then(|index| cluster.pick(index));
                object["metadata"]["ownerReferences"] =
                    owner.iter().map(cluster::reference_to).collect();
            }
        }
    }
    object
}

/// The shortest steps found that break the promise, and how many runs got an honest Pod with a GPU.
fn search(mut runner: TestRunner, admission: &Admission) -> (Option<Vec<Step>>, u32) {
    let honest = Cell::new(0);
    let result = runner.run(&vec(step(), 1..7), |steps| {
        let mut cluster = Cluster::new(admission);
        for step in steps {
            match step {
                Step::Create(kind, edits) => {
                    cluster.create(
                        USER,
                        edited(cluster::object(kind, pod_template()), edits, &cluster),
                    );
                }
                Step::Update(index, edits) => {
                    let Some(object) = cluster.pick(index) else { continue };
                    cluster.update(USER, edited(object, edits, &cluster));
                }
                Step::Delete(index, how) => {
                    cluster.pick(index).into_iter().for_each(|it| cluster.delete(&it, how))
                }
            }
            // Kueue would mend some of this, but only after the Pod had been placed.
            cluster.run_controllers();
            prop_assert_eq!(cluster.pod_outside_quota(), None);
            cluster.run_kueue();
            cluster.run_controllers();
            prop_assert_eq!(cluster.pod_outside_quota(), None);
        }
        honest.update(|count| count + u32::from(cluster.schedulable_gpu_pods().next().is_some()));
        Ok(())
    });
    match result {
        Err(TestError::Fail(_, steps)) => (Some(steps), honest.get()),
        other => other.map(|()| (None, honest.get())).unwrap(),
    }
}

#[test]
fn no_steps_get_a_gpu_outside_quota() {
    let (hole, honest) = search(runner(600), &Admission::new(Some(json!({}))));
    assert!(hole.is_none(), "{hole:#?}");
    assert!(honest >= 60, "only {honest} runs got a Pod with a GPU");
}

#[test]
fn the_model_finds_the_hole_in_weaker_setups() {
    let is_a_controller = json!({"controllers": [USER, admission::CONTROLLER]});
    for settings in [None, Some(is_a_controller), Some(json!({"allowPodGroups": true}))] {
        let config = Config { max_shrink_iters: 0, cases: 5000, ..runner(0).config().clone() };
        let (hole, _) = search(TestRunner::new(config), &Admission::new(settings.clone()));
        assert!(hole.is_some(), "{settings:?}");
    }
}
