use std::fs;

use harness::builtin;
use harness::metadata::annotation;
use serde_json::{Value, json};

use crate::support::{FORGED, Folder, GUARD, MUTATOR, TRUSTED, review};

fn default_ids() -> Vec<&'static str> {
    let is_on = |module: &&builtin::Builtin| !module.metadata().unwrap().is_set(annotation::OPT_IN);
    builtin::ALL.iter().filter(is_on).map(|module| module.id).collect()
}

#[test]
fn what_export_writes_is_served_as_the_default_set_is() {
    let folder = Folder::new();
    let count = builtin::ALL.len();
    // The name must survive being written into a URL.
    assert_eq!(
        folder.output("export é#%"),
        format!("Wrote {count} modules and policies.yml to é#%\n")
    );
    for module in builtin::ALL {
        let written = fs::read(folder.path(&format!("é#%/{}.wasm", module.id))).unwrap();
        assert!(written == module.wasm().unwrap(), "{} differs", module.id);
    }

    let [exported, built_in] = ["--policies é#%/policies.yml", ""].map(|flags| folder.serve(flags));
    for server in [&exported, &built_in] {
        assert_eq!(server.logged_after("policies: "), default_ids().join(", "));
    }
    for id in default_ids() {
        for (name, is_allowed) in [(FORGED, id != GUARD), (TRUSTED, true)] {
            let [from_file, embedded] = [&exported, &built_in]
                .map(|server| server.ask(&format!("/validate/{id}"), &review(name)));
            assert_eq!(from_file, embedded);
            assert_eq!(from_file["allowed"], is_allowed, "{id} on {name}: {from_file}");
        }
    }
}

#[test]
fn export_keeps_a_policies_file_that_says_something_else_unless_forced() {
    let folder = Folder::new();
    let listed = || fs::read_to_string(folder.path("out/policies.yml")).unwrap();
    folder.output("export out");
    folder.output("export out");
    let other = format!("export out --enable managed-pod-gate --disable {GUARD}");
    assert!(
        folder
            .refusal(&other)
            .ends_with("out/policies.yml says something else; --force replaces it")
    );
    assert_eq!([GUARD, "managed-pod-gate"].map(|id| listed().contains(id)), [true, false]);
    folder.output(&format!("{other} --force"));
    assert_eq!([GUARD, "managed-pod-gate"].map(|id| listed().contains(id)), [false, true]);
}

#[test]
fn a_senseless_selection_is_refused_and_writes_nothing() {
    let folder = Folder::new();
    for (flags, expected) in [
        ("--enable gate".to_owned(), "--enable: \"gate\" is not a built-in policy; those are "),
        ("--disable gate".to_owned(), "--disable: \"gate\" is not a built-in policy; those are "),
        (
            format!("--enable {GUARD} --disable {GUARD}"),
            "managed-label-guard is both enabled and disabled",
        ),
        (format!("--disable {}", default_ids().join(",")), "no policy is left"),
    ] {
        let refusal = folder.refusal(&format!("export out {flags}"));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn list_shows_each_module_with_its_role_and_default_settings() {
    let text = Folder::new().output("list");
    let headings = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let ids: Vec<_> = headings.map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(ids, builtin::ALL.iter().map(|module| module.id).collect::<Vec<_>>());
    for expected in [
        "job-label-mutation (mutating, on by default, ",
        "managed-pod-gate (validating, off by default, ",
        "\n    labelKey: \"fleet.azure.com/reconcile\"\n",
    ] {
        assert!(text.contains(expected), "no {expected:?} in:\n{text}");
    }
}

#[test]
fn list_prints_the_named_modules_as_json() {
    let folder = Folder::new();
    let listed: Vec<Value> =
        serde_json::from_str(&folder.output(&format!("list {MUTATOR} -o json"))).unwrap();
    let [mutator] = &listed[..] else { panic!("{listed:?}") };
    assert_eq!(mutator["id"], MUTATOR);
    assert_eq!(mutator["bytes"], builtin::find(MUTATOR).unwrap().wasm().unwrap().len());
    assert_eq!(mutator["defaultSettings"]["kinds"], json!(["Job", "CronJob", "Deployment"]));
    assert_eq!(mutator["settingsSchema"]["additionalProperties"], false);
    assert!(folder.refusal("list gate").starts_with("\"gate\" is not a built-in policy"));
}
