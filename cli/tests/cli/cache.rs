//! The cache of compiled code.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;

use crate::support::{Folder, GUARD, embedded};

const CODE: &str = "cache/batchwarden/code";

/// A check of one Pod with one module, which leaves a cache in the folder.
struct Cached(Folder);

impl Cached {
    fn new() -> Self {
        let folder = Folder::new();
        let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {fleet.azure.com/reconcile: a}}}";
        folder
            .write("a.yaml", pod)
            .write("policies.yml", format!("guard: {{module: {}}}", embedded(GUARD)));
        let cached = Self(folder);
        cached.check();
        cached
    }

    fn check(&self) {
        let mut command = self.0.command_after("umask 0", "check a.yaml --policies policies.yml");
        let output = command.env("XDG_CACHE_HOME", self.0.path("cache")).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("guard denies: user "));
    }

    fn file(&self) -> PathBuf {
        fs::read_dir(self.0.path(CODE)).unwrap().next().unwrap().unwrap().path()
    }
}

#[test]
fn it_is_private_whatever_the_umask() {
    let cached = Cached::new();
    let paths = [cached.0.path("cache/batchwarden"), cached.0.path(CODE), cached.file()];
    assert_eq!(paths.map(|path| path.metadata().unwrap().mode() & 0o777), [0o700, 0o700, 0o600]);
}

#[test]
fn what_others_may_write_is_not_run() {
    let cached = Cached::new();
    // A module that was compiled again is stored as a new file.
    let identity = || cached.file().metadata().unwrap().ino();
    let first = identity();
    cached.check();
    assert_eq!(identity(), first);

    fs::set_permissions(cached.file(), Permissions::from_mode(0o620)).unwrap();
    cached.check();
    assert_ne!(identity(), first);

    fs::write(cached.file(), "damaged").unwrap();
    fs::set_permissions(cached.0.path(CODE), Permissions::from_mode(0o707)).unwrap();
    cached.check();
    assert_eq!(fs::read(cached.file()).unwrap(), b"damaged", "the folder was used");
}

#[test]
fn a_damaged_cache_only_costs_time() {
    let cached = Cached::new();
    let file = cached.file();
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
        cached.check();
        assert!(fs::read(&file).unwrap() == sound, "the file was not mended");
    }
}
