//! `check` against strict dry runs on an API server that has no webhook.

mod damage;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use batchwarden_e2e::objects::{text, with};
use batchwarden_e2e::{ControlPlane, Controllers, Options, batchwarden, eventually};
use harness::builtin;
use harness::yaml::{Dialect, Documents};
use serde_json::{Value, json};

use damage::Damaged;

const CLUSTER_SCOPED: [&str; 4] = ["ClusterQueue", "PriorityClass", "ResourceFlavor", "Topology"];

/// It judges none of these kinds.
const IDLE_POLICY: &str = "grove-name-validation";

#[derive(Default)]
struct Tally {
    objects: usize,
    refused: usize,
    caught: usize,
}

#[test]
fn check_objects_to_what_a_strict_dry_run_refuses_and_to_nothing_else() -> Result<()> {
    let crds = &["jobset.x-k8s.io", "kueue.x-k8s.io"];
    let plane =
        ControlPlane::start(Options { crds, controllers: Controllers::Off, ..Options::default() })?;
    plane.namespace("team")?;
    plane.apply_yaml(include_str!("widget-crd.yaml"))?;
    let strict = plane.admin.dry_run().strict();

    let mut trials = Vec::new();
    for document in Documents::new(include_str!("sound.yaml"), Dialect::Kubectl) {
        let written = document?.value;
        let namespace = Some("team").filter(|_| !CLUSTER_SCOPED.contains(&text(&written, "/kind")));
        let sound = with(&written, json!({"metadata": {"namespace": namespace}}));
        eventually("a sound object", || strict.create(&sound)?.ok())?;
        trials.extend(damage::all_of(&sound).into_iter().map(|damaged| (namespace, damaged)));
        trials.push((namespace, Damaged { cause: "none", pointer: String::new(), object: sound }));
    }
    let objections = objections(&plane, trials.iter().map(|(_, trial)| &trial.object))?;

    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    let mut false_alarms = Vec::new();
    for (line, (namespace, Damaged { cause, pointer, object })) in (1..).zip(&trials) {
        let reply = strict.create_in(*namespace, object)?;
        let (kind, objection) = (text(object, "/kind"), objections.get(&line));
        let tally = tallies.entry(*cause).or_default();
        tally.objects += 1;
        tally.refused += usize::from(!reply.is_ok());
        match (reply.is_ok(), objection) {
            (true, Some(objection)) => {
                false_alarms.push(format!("{kind} {pointer}, {cause}: {objection}"))
            }
            (false, Some(_)) => tally.caught += 1,
            (false, None) => {
                println!("missed: {kind} {pointer}, {cause}: {:.200}", reply.message())
            }
            (true, None) => {}
        }
    }
    println!("| Damage | Objects | Refused | Caught |\n|---|--:|--:|--:|");
    for (cause, Tally { objects, refused, caught }) in &tallies {
        println!("| {cause} | {objects} | {refused} | {caught} |");
    }
    assert_eq!(false_alarms, [""; 0]);
    let refused: usize = tallies.values().map(|tally| tally.refused).sum();
    let caught: usize = tallies.values().map(|tally| tally.caught).sum();
    assert!(refused > 1000 && caught * 100 >= refused * 95, "{caught} of {refused}");
    Ok(())
}

/// By line, the first thing that `check` says.
fn objections<'a>(
    plane: &ControlPlane,
    objects: impl Iterator<Item = &'a Value>,
) -> Result<BTreeMap<u64, String>> {
    let crds = plane.admin.list("apiextensions.k8s.io/v1", "CustomResourceDefinition", None)?;
    fs::write(
        plane.file("crds.json"),
        json!({"apiVersion": "v1", "kind": "List", "items": crds}).to_string(),
    )?;
    fs::write(plane.file("objects.json"), objects.map(|it| format!("{it}\n")).collect::<String>())?;
    let others: BTreeSet<_> =
        builtin::ALL.iter().map(|it| it.id).filter(|id| *id != IDLE_POLICY).collect();
    let mut check = batchwarden();
    check.current_dir(plane.file("")).args([
        "check",
        "objects.json",
        "--context",
        "crds.json",
        "-o",
        "json",
    ]);
    let output = check.args(others.into_iter().flat_map(|id| ["--disable", id])).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;

    let errors = report["errors"].as_array().context("errors")?.iter().map(|error| (error, error));
    let results = report["results"].as_array().context("results")?.iter();
    let found = results.filter_map(|result| {
        if result["unchecked"] != json!([]) {
            println!(
                "unchecked: {} at line {}: {}",
                result["kind"], result["line"], result["unchecked"]
            );
        }
        Some((result, result["findings"].as_array()?.iter().find(|it| it["origin"] != "caveat")?))
    });
    let said = |(place, finding): (&Value, &Value)| {
        Some((place["line"].as_u64()?, text(finding, "/message").to_owned()))
    };
    Ok(errors.chain(found).filter_map(said).collect())
}
