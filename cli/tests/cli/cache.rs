//! The cache of compiled code.

use std::fs;

use crate::support::Folder;

#[test]
fn a_damaged_cache_only_costs_time() {
    let folder = Folder::new();
    folder.write(
        "a.yaml",
        "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {fleet.azure.com/reconcile: a}}}",
    );
    folder.write(
        "policies.yml",
        format!("guard: {{module: {}}}", crate::support::embedded(crate::support::GUARD)),
    );
    let check = || {
        let mut command = folder.command("check a.yaml --policies policies.yml");
        let output = command
            .env("XDG_CACHE_HOME", folder.path("cache"))
            .env("HOME", folder.path(""))
            .output()
            .unwrap();
        (output.status.code(), output.stdout)
    };
    let first = check();
    assert_eq!(first.0, Some(1));
    let entries = walkdir::WalkDir::new(folder.path("")).min_depth(3).into_iter().flatten();
    let file = entries.max_by_key(|entry| entry.metadata().unwrap().len()).unwrap().into_path();
    let sound = fs::read(&file).unwrap();

    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        bytes
    };
    for damaged in [
        flipped(0),
        flipped(sound.len() / 3),
        flipped(sound.len() - 1),
        sound[..100].to_vec(),
        Vec::new(),
    ] {
        fs::write(&file, damaged).unwrap();
        assert_eq!(check(), first);
        assert!(fs::read(&file).unwrap() == sound, "the file was not mended");
    }
}
