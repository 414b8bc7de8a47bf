//! A Pod's volumes, and a container's mounts of them.

use std::collections::HashSet;

use shared::kube::names::DNS_LABEL;

use super::node::Node;
use super::resources::quantity;

/// The commonest sources, each with the field that says what to mount.
const SOURCES: [(&str, &str); 6] = [
    ("configMap", "name"),
    ("csi", "driver"),
    ("hostPath", "path"),
    ("nfs", "server"),
    ("persistentVolumeClaim", "claimName"),
    ("secret", "secretName"),
];

const HOST_PATH_TYPES: [&str; 7] = [
    "BlockDevice",
    "CharDevice",
    "Directory",
    "DirectoryOrCreate",
    "File",
    "FileOrCreate",
    "Socket",
];

/// Returns their names.
pub fn check_volumes<'a>(volumes: &Node<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for volume in volumes.items() {
        let name = volume.get("name");
        name.require().named(DNS_LABEL);
        name.unique(&mut names);
        let kinds = SOURCES.iter().map(|(kind, _)| *kind).chain(["emptyDir", "projected"]);
        if kinds.filter(|kind| volume.get(kind).is_given()).count() > 1 {
            volume.forbidden("may have only one source");
        }
        for (kind, field) in SOURCES {
            volume.given([kind]).for_each(|source| check_source(&source, field));
        }
        volume.get("hostPath.type").one_of(&HOST_PATH_TYPES);
        let size = volume.get("emptyDir.sizeLimit");
        if quantity(size.value).is_some_and(|size| size.is_negative()) {
            size.invalid("must not be negative");
        }
    }
    names
}

fn check_source(source: &Node<'_>, field: &str) {
    source.get(field).require();
    source.get("defaultMode").within(0..=0o777);
    for item in source.get("items").items() {
        item.get("key").require();
        check_relative(item.get("path").require());
        item.get("mode").within(0..=0o777);
    }
}

pub fn check_mounts(mounts: &Node<'_>, volumes: &HashSet<&str>) {
    let mut paths = HashSet::new();
    for mount in mounts.items() {
        let name = mount.get("name");
        if !name.require().is_empty() && !volumes.contains(name.text()) {
            name.not_found("the Pod has no such volume");
        }
        mount.get("mountPath").require().unique(&mut paths);
        check_relative(&mount.get("subPath"));
        mount.get("mountPropagation").one_of(&["Bidirectional", "HostToContainer", "None"]);
    }
}

fn check_relative(path: &Node<'_>) {
    if path.text().starts_with('/') || path.text().split('/').any(|part| part == "..") {
        path.invalid("must be a relative path without '..'");
    }
}
