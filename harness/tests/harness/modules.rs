//! What the built modules hold, and what they declare.

use std::collections::BTreeSet;

use batchwarden_harness::builtin;
use batchwarden_harness::metadata::annotation;
use batchwarden_harness::registration::Registration;
use serde_json::json;

use crate::support::{BUILT, Built};

/// A crate that is linked leaves the places of its panics, as `.../name-1.2.3/src/file.rs`.
fn linked_crates(wasm: &[u8]) -> BTreeSet<String> {
    let text = String::from_utf8_lossy(wasm);
    let before_sources = text.split("/src/").filter_map(|before| before.rsplit('/').next());
    let versioned = before_sources.filter_map(|folder| folder.rsplit_once('-'));
    let is_version = |version: &str| version.split('.').all(|part| part.parse::<u32>().is_ok());
    versioned.filter(|(_, version)| is_version(version)).map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn no_module_links_a_yaml_parser_or_a_regex_engine() {
    for builtin in builtin::ALL {
        let crates = linked_crates(&builtin.wasm().unwrap());
        assert!(crates.contains("serde_json"), "{}: crates cannot be told: {crates:?}", builtin.id);
        let is_unwanted = |name: &&String| name.contains("yaml") || name.contains("regex");
        assert_eq!(crates.iter().find(is_unwanted), None, "{}", builtin.id);
    }
}

#[test]
fn a_module_of_the_first_release_keeps_its_namespace_selector() {
    let mut metadata = builtin::find("kueue-job-defaults").unwrap().metadata().unwrap();
    let settings = json!({"kueueNamespace": "queues", "managedJobsNamespaceSelector": {"matchLabels": {"a": "b"}}});
    let selector = |metadata: &_| {
        json!(
            Registration::for_module(metadata, settings.as_object().unwrap())
                .unwrap()
                .namespace_selector
        )
    };
    let excluded = json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system", "queues"]});
    let expected = json!({"matchLabels": {"a": "b"}, "matchExpressions": [excluded]});
    assert_eq!(selector(&metadata), expected);

    metadata.annotations.remove(annotation::SETTINGS_SCHEMA);
    assert_ne!(selector(&metadata), expected);
    metadata.annotations.insert(annotation::VERSION.to_owned(), "0.1.0".to_owned());
    assert_eq!(selector(&metadata), expected);
}

/// An update that removes a finalizer, between objects whose `managedFields` are nested so deeply.
fn letting_go(is_going: bool, [old_depth, new_depth]: [usize; 2]) -> String {
    let object = |finalizers: &str, depth: usize| {
        let deleted = if is_going { r#""deletionTimestamp":"2026-01-01T00:00:00Z","# } else { "" };
        let nested = "[".repeat(depth) + &"]".repeat(depth);
        format!(
            r#"{{"metadata":{{{deleted}"finalizers":[{finalizers}],"managedFields":{nested}}}}}"#
        )
    };
    let (old, new) = (object(r#""a""#, old_depth), object("", new_depth));
    format!(
        r#"{{"settings":{{}},"request":{{"operation":"UPDATE","object":{new},"oldObject":{old}}}}}"#
    )
}

#[test]
fn no_module_keeps_the_finalizer_on_an_object_that_is_too_deep_or_lets_one_become_so() {
    for Built { id, module, .. } in &*BUILT {
        for (is_going, depths, is_accepted) in [
            (true, [300, 300], true),
            (true, [197, 197], true),
            (false, [300, 300], false),
            (true, [196, 197], false),
        ] {
            let (request, limit) =
                (letting_go(is_going, depths), std::time::Duration::from_secs(60));
            let output =
                module.call("validate", request.into(), Default::default(), limit).unwrap();
            let answer: serde_json::Value = serde_json::from_slice(&output.bytes).unwrap();
            assert_eq!(answer["accepted"], is_accepted, "{id}: {depths:?}");
        }
    }
}
