//! What users wrote against 0.1.0 works with today's binary. `docs/testing.md` describes the fixtures.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, repository};
use crate::tutorial;

/// The cases of 0.1.0 whose result was wrong. Kueue's webhook refuses this Cohort too.
const CORRECTED: [&str; 1] = ["policies/kueue-queue-validation/cases.yaml: a Cohort passes"];

fn fixture(name: &str) -> String {
    fs::read_to_string(repository().join("compat/0.1.0").join(name)).unwrap()
}

/// A folder with files of the release's repository.
fn released() -> Folder {
    let folder = Folder::new();
    let archive = repository().join("compat/0.1.0/files.tar.gz");
    assert!(
        Command::new("tar")
            .arg("-xzf")
            .arg(archive)
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    folder
}

/// The places of `old` that `new` lacks or has otherwise. `new` may have more keys, and more names in a list of names.
fn losses(old: &Value, new: &Value, place: &str) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            // Words for people are no promise.
            let bound = old.iter().filter(|(key, _)| *key != "description");
            let of_member = |(key, old)| match new.get(key) {
                Some(new) => losses(old, new, &format!("{place}/{key}")),
                None => vec![format!("{place}/{key} is gone")],
            };
            bound.flat_map(of_member).collect()
        }
        (Value::Array(old), Value::Array(new))
            if place.ends_with("/policies") || place.ends_with("/enum") =>
        {
            old.iter()
                .filter(|name| !new.contains(name))
                .map(|name| format!("{place} lacks {name}"))
                .collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs
                .flat_map(|(index, (old, new))| losses(old, new, &format!("{place}/{index}")))
                .collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("{place} was {old} and is {new}")],
    }
}

#[test]
fn a_loss_is_noticed_and_a_gain_is_none() {
    let old = json!({"a": [{"b": 1}], "policies": ["x"], "c": null});
    assert_eq!(
        losses(&old, &json!({"a": [{"b": 1, "d": 2}], "policies": ["w", "x"], "c": null}), ""),
        [""; 0]
    );
    assert_eq!(
        losses(&old, &json!({"a": [{"b": 2}], "policies": []}), ""),
        ["/a/0/b was 1 and is 2", "/policies lacks \"x\"", "/c is gone"]
    );
}

#[test]
fn its_cases_pass_but_for_the_corrected_ones() {
    let report = released().run("test policies").stdout;
    let failed =
        report.lines().filter_map(|line| line.strip_prefix("FAILED ")?.strip_suffix(" (answer)"));
    assert_eq!(failed.collect::<Vec<_>>(), CORRECTED);
    assert!(
        report.ends_with(&format!(
            "{} passed, {} failed\n",
            1191 - CORRECTED.len(),
            CORRECTED.len()
        )),
        "{report}"
    );
}

#[test]
fn its_policies_keep_their_ids_and_their_settings_and_require_no_new_one() {
    let folder = released();
    for policy in fs::read_dir(folder.path("policies")).unwrap().map(Result::unwrap) {
        let id = policy.file_name().into_string().unwrap();
        let old: Value =
            serde_json::from_slice(&fs::read(policy.path().join("settings.schema.json")).unwrap())
                .unwrap();
        let new =
            harness::builtin::find(&id).unwrap().metadata().unwrap().settings_schema().unwrap();
        assert_eq!(losses(&old, &new, &id), [""; 0]);
        assert_eq!(new.get("required"), old.get("required"), "{id}");
    }
}

#[test]
fn its_commands_keep_their_flags_and_the_values_of_those() {
    let folder = Folder::new();
    for line in fixture("flags.txt").lines() {
        let mut words = line.split(' ');
        let command = words.next().unwrap();
        let help = folder.output(&format!("{command} --help"));
        let offered: Vec<_> = help.split([' ', '\n', ',', ':', ']']).collect();
        assert_eq!(
            words.filter(|word| !offered.contains(word)).collect::<Vec<_>>(),
            [""; 0],
            "{command}"
        );
    }
}

/// What 0.1.0 printed as JSON, with its arguments and its exit status.
fn runs() -> Vec<Value> {
    fixture("runs.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_repeats(folder: &Folder, run: &Value, more_arguments: &str) {
    let arguments = format!("{} {more_arguments}", run["arguments"].as_str().unwrap());
    let finished = folder.run(&arguments);
    assert_eq!(json!(finished.code), run["status"], "{arguments}: {}", finished.stderr);
    assert_eq!(
        losses(&run["output"], &serde_json::from_str(&finished.stdout).unwrap(), ""),
        [""; 0],
        "{arguments}"
    );
}

#[test]
fn its_json_output_and_exit_statuses_stay() {
    let folder = released();
    runs().iter().for_each(|run| assert_repeats(&folder, run, ""));
}

#[test]
fn the_policies_file_that_it_exported_decides_alike_with_todays_modules() {
    let folder = released();
    folder.output("export .");
    folder.write("policies.yml", fixture("policies.yml"));
    assert_repeats(&folder, &runs()[1], "--policies policies.yml");
}

#[test]
fn its_tutorials_policy_builds_and_passes_its_cases() {
    assert_eq!(tutorial::follow(&released().path("")), "4 passed, 0 failed\n");
}
