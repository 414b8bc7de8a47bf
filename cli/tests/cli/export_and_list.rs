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
    assert_eq!(exported.logged_after("policies: "), default_ids().join(", "));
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
fn export_refreshes_the_modules_and_keeps_the_users_policies_file() {
    let folder = Folder::new();
    let listed = || fs::read_to_string(folder.path("out/policies.yml")).unwrap();
    folder.output("export out --enable managed-pod-gate");
    let edited = "# Ours.\r\n".to_owned() + &listed().replace("  - kubernetes/can_i\n", "");
    folder.write("out/policies.yml", &edited).write(&format!("out/{GUARD}.wasm"), "old");

    let finished = folder.run("export out --enable managed-pod-gate");
    let count = builtin::ALL.len();
    assert_eq!(
        finished.stdout,
        format!("Wrote {count} modules to out, and kept its policies.yml\n")
    );
    let lacking =
        "add kubernetes/can_i to the hostCapabilities or contextAwareResources of kueue-job-fit\n";
    assert!(finished.stderr.contains(lacking), "{}", finished.stderr);
    let module = fs::read(folder.path(&format!("out/{GUARD}.wasm"))).unwrap();
    assert!(module == builtin::find(GUARD).unwrap().wasm().unwrap());
    assert_eq!(listed(), edited);

    for flags in [&format!("--disable {GUARD}"), "--enable kueue-quota-guard", "--job-kinds JobSet"]
    {
        let refusal = folder.refusal(&format!("export out {flags}"));
        assert!(
            refusal.contains("out/policies.yml says something else than the flags"),
            "{refusal}"
        );
    }
    assert_eq!(listed(), edited);
    folder.output(&format!("export out --disable {GUARD} --force"));
    assert!(!listed().contains(GUARD));
}

#[test]
fn an_export_that_is_cut_short_leaves_each_file_whole() {
    let folder = Folder::new();
    folder.output("export out");
    let mut cut_short = folder.command_after("ulimit -c 0 && ulimit -f 1", "export out --force");
    assert!(!cut_short.output().unwrap().status.success());
    for module in builtin::ALL {
        let written = fs::read(folder.path(&format!("out/{}.wasm", module.id))).unwrap();
        assert!(written == module.wasm().unwrap(), "{} differs", module.id);
    }
    folder.output("webhooks --url https://127.0.0.1 --policies out/policies.yml");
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
