//! The script behind `make dist`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use harness::builtin::VERSION;

use crate::support::{Folder, repository};

#[test]
fn it_replaces_what_it_built_before_and_keeps_the_pins() {
    let folder = Folder::new();
    // A small stand-in, since packing the unoptimised binary would take long.
    folder.write(
        "binary",
        format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_batchwarden")),
    );
    fs::set_permissions(folder.path("binary"), Permissions::from_mode(0o755)).unwrap();
    folder.write("dist/pinned-values.yaml", "pins").write("dist/batchwarden-0.0.1-any.tar.gz", "");

    let mut script = Command::new(repository().join("scripts/dist.sh"));
    script.current_dir(repository()).args([folder.path("binary"), folder.path("dist")]).arg("any");
    assert!(script.status().unwrap().success());

    let entries = fs::read_dir(folder.path("dist")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert_eq!(
        names.join(" "),
        format!(
            "SHA256SUMS batchwarden batchwarden-{VERSION}-any.tar.gz batchwarden-policies-{VERSION}.tar.gz pinned-values.yaml policies"
        )
    );
    assert_eq!(fs::read(folder.path("dist/pinned-values.yaml")).unwrap(), b"pins");
    let mut verify = Command::new("shasum");
    assert!(
        verify
            .current_dir(folder.path("dist"))
            .args(["-c", "-s", "SHA256SUMS"])
            .status()
            .unwrap()
            .success()
    );
}
