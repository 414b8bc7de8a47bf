//! Whatever an untrusted user asks for, and whatever the controllers do about it, no Pod carries the
//! managed label with a spec that the trusted writer did not supply.

mod cluster;
mod ownership;

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, TestError, TestRunner};
use serde_json::{Value, json};

use crate::support::runner;
use cluster::{Cluster, Kind, LABEL, ROLLBACK, Setup};
use ownership::Rewrite;

#[derive(Clone, Debug)]
enum Step {
    /// The trusted writer creates or replaces its workload of this kind.
    Apply(Kind),
    /// The trusted writer annotates whatever now has that workload's name.
    Annotate(Kind),
    /// It applies its next release server-side, which by turns has and lacks a field.
    ApplyServerSide(Kind),
    /// It makes a Job by hand, from whatever now has its CronJob's name.
    Instantiate,
    /// The user takes that name too.
    Create(Kind, Vec<Edit>),
    Update(Index, Option<&'static str>, Vec<Edit>),
    Delete(Index),
    /// A Binding with the label, for a Pod.
    Bind(Index),
}

#[derive(Clone, Debug)]
enum Edit {
    Label(Index, Option<&'static str>),
    /// Another image, a removed safeguard, an added container or another node.
    PodSpec(Value),
    Owner(Option<Index>),
    Annotation(&'static str),
    Scale(u8),
    Ownership(Rewrite),
}

fn step() -> impl Strategy<Value = Step> {
    let pod_spec = select(vec![
        json!({"containers": [{"name": "main", "image": "miner"}]}),
        json!({"securityContext": null}),
        json!({"securityContext": {"runAsUser": 0}}),
        json!({"ephemeralContainers": [{"name": "shell", "image": "miner"}]}),
        json!({"nodeSelector": {"gpu": "true"}}),
    ]);
    let value = select(vec![Some("managed"), Some("managed"), Some(""), None]);
    let edit = prop_oneof![
        3 => (any::<Index>(), value).prop_map(|(place, value)| Edit::Label(place, value)),
        3 => pod_spec.prop_map(Edit::PodSpec),
        1 => any::<Option<Index>>().prop_map(Edit::Owner),
        1 => select(vec![ROLLBACK, "note"]).prop_map(Edit::Annotation),
        1 => (0..3u8).prop_map(Edit::Scale),
        3 => select(&Rewrite::ALL[..]).prop_map(Edit::Ownership),
    ];
    let edits = || vec(edit.clone(), 1..4);
    let written = || select(vec![Kind::Job, Kind::CronJob, Kind::Deployment]);
    let route = select(vec![None, None, None, Some("status"), Some("ephemeralcontainers")]);
    prop_oneof![
        2 => written().prop_map(Step::Apply),
        2 => written().prop_map(Step::Annotate),
        3 => written().prop_map(Step::ApplyServerSide),
        1 => Just(Step::Instantiate),
        3 => (select(&Kind::ALL[..]), edits()).prop_map(|(kind, edits)| Step::Create(kind, edits)),
        8 => (any::<Index>(), route, edits()).prop_map(|(at, via, edits)| Step::Update(at, via, edits)),
        1 => any::<Index>().prop_map(Step::Delete),
        1 => any::<Index>().prop_map(Step::Bind),
    ]
}

impl Edit {
    fn apply(&self, object: &mut Value, others: &[Value]) {
        let templates = Kind::of(object).templates();
        let (at, change) = match self {
            Self::Label(place, value) => {
                (*place.get(templates), json!({"metadata": {"labels": {LABEL: value}}}))
            }
            Self::PodSpec(change) => (*templates.last().unwrap(), json!({"spec": change})),
            Self::Owner(owner) => {
                let owners = owner.map(|owner| cluster::owned_by(owner.get(others)));
                ("", json!({"metadata": {"ownerReferences": owners}}))
            }
            Self::Annotation(key) => ("", json!({"metadata": {"annotations": {*key: "0"}}})),
            Self::Ownership(rewrite) => {
                return rewrite.apply(object, &format!("{}/spec", templates.last().unwrap()));
            }
            Self::Scale(_) if Kind::of(object) == Kind::Pod => return,
            Self::Scale(replicas) => ("", json!({"spec": {"replicas": replicas}})),
        };
        json_patch::merge(object.pointer_mut(at).unwrap(), &change);
    }
}

fn play(cluster: &mut Cluster<'_>, step: &Step) {
    let edited = |mut object, edits: &[Edit]| {
        edits.iter().for_each(|edit| edit.apply(&mut object, &cluster.objects));
        object
    };
    match step {
        Step::Apply(kind) => cluster.apply(*kind),
        Step::ApplyServerSide(kind) => cluster.apply_server_side(*kind),
        Step::Instantiate => cluster.instantiate(),
        Step::Annotate(kind) => cluster.annotate(*kind),
        Step::Create(kind, edits) => {
            let object = edited(kind.manifest("own"), edits);
            cluster.user_creates(object);
        }
        Step::Update(target, subresource, edits) => {
            let at = target.index(cluster.objects.len());
            let object = edited(cluster.objects[at].clone(), edits);
            cluster.user_updates(at, *subresource, object);
        }
        Step::Delete(target) if cluster.objects.len() > 1 => {
            cluster.objects.remove(target.index(cluster.objects.len()));
        }
        Step::Delete(_) => {}
        Step::Bind(target) => cluster.user_binds(target.index(cluster.objects.len())),
    }
}

/// Plays random sequences. `Ok` counts the user's requests that were admitted, and those denied.
fn search(setup: &Setup, mut runner: TestRunner) -> Result<(u32, u32), String> {
    let totals = Cell::new((0, 0));
    let result = runner.run(&(any::<bool>(), vec(step(), 1..20)), |(shared_identity, steps)| {
        let mut cluster = Cluster::new(setup, shared_identity);
        cluster.apply_server_side(Kind::CronJob);
        cluster.apply_server_side(Kind::Deployment);
        assert_eq!(cluster.managed_pods().count(), 2, "the writer's own workloads must run");
        for step in &steps {
            play(&mut cluster, step);
            let forged =
                cluster.managed_pods().find(|pod| !cluster.supplied.contains(&pod["spec"]));
            prop_assert!(forged.is_none(), "{FORGED}: {}", forged.unwrap());
        }
        totals.update(|(admitted, denied)| (admitted + cluster.admitted, denied + cluster.denied));
        Ok(())
    });
    result.map(|()| totals.get()).map_err(|failure: TestError<_>| failure.to_string())
}

const FORGED: &str = "a managed Pod runs the user's spec";

#[test]
fn no_managed_pod_runs_a_spec_of_the_users() {
    let (admitted, denied) =
        search(&Setup::new(json!({})), runner(150)).unwrap_or_else(|failure| panic!("{failure}"));
    assert!(admitted > 100 && denied > 100, "{admitted} admitted, {denied} denied");
}

#[test]
fn the_model_finds_the_hole_in_each_weaker_setup() {
    let without_rules = |is_dropped: fn(&String) -> bool| {
        let mut setup = Setup::new(json!({}));
        for rule in &mut setup.guard_rules {
            rule.resources.retain(|resource| !is_dropped(resource));
        }
        setup
    };
    for (weakness, setup) in [
        ("no guard", without_rules(|_| true)),
        ("no guard on /status", without_rules(|it| it.ends_with("/status"))),
        ("no guard on Bindings", without_rules(|it| it.contains("binding"))),
        ("no guard on ephemeral containers", without_rules(|it| it.contains("ephemeral"))),
        ("no guard on StatefulSets", without_rules(|it| it.starts_with("statefulsets"))),
        ("no eye for managedFields", Setup::new(json!({})).blind_to("/metadata/managedFields")),
        (
            "no eye for Jobs by hand",
            Setup::new(json!({}))
                .blind_to("/metadata/annotations/cronjob.kubernetes.io~1instantiate"),
        ),
        ("adoptOnUpdate", Setup::new(json!({"adoptOnUpdate": true}))),
        ("the user as a delegate", Setup::new(json!({"schedulingDelegates": ["alice"]}))),
    ] {
        let config = Config { max_shrink_iters: 0, ..runner(600).config().clone() };
        let found = search(&setup, TestRunner::new(config));
        assert!(found.as_ref().is_err_and(|it| it.contains(FORGED)), "{weakness}: {found:?}");
    }
}
