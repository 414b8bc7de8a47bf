//! A Pod's shape: the parts of its spec that decide where it fits. Kueue gives quota to one shape.

use crate::json::{Json, Malformed};
use crate::kube::field::Path;
use crate::kube::semantic::Shape::{self, Defaulted, Ignored, List, Pointer, Struct};

const REQUESTS_ONLY: Shape =
    Struct(&[("requests", Shape::QUANTITIES), ("limits", Ignored), ("claims", Ignored)]);

const PORTS: Shape = List(&Struct(&[("protocol", Defaulted("TCP"))]));

/// Those beside the containers.
const FIELDS: [(&str, Shape); 9] = [
    ("affinity", Shape::OPTIONAL),
    ("nodeSelector", Shape::STRINGS),
    ("overhead", Shape::QUANTITIES),
    ("priority", Shape::OPTIONAL),
    ("resourceClaims", Shape::Plain),
    ("resources", Pointer(&REQUESTS_ONLY)),
    ("runtimeClassName", Shape::OPTIONAL),
    ("tolerations", List(&Struct(&[("tolerationSeconds", Shape::OPTIONAL)]))),
    ("topologySpreadConstraints", Shape::Plain),
];

/// Where two Pod specs, which are at `path`, differ in shape.
pub fn differences<'a>(old: Json<'a>, new: Json<'a>, path: &Path) -> Result<Vec<Path>, Malformed> {
    let mut paths = Vec::new();
    for list in ["containers", "initContainers"] {
        let [before, after]: [Vec<Json<'a>>; 2] = [old.get(list)?.read()?, new.get(list)?.read()?];
        if before.len() != after.len() {
            paths.push(path.field(list));
            continue;
        }
        for (index, (old, new)) in before.into_iter().zip(after).enumerate() {
            if !PORTS.equal(old.get("ports")?, new.get("ports")?) {
                paths.push(path.field(list).index(index).field("ports"));
            }
            if !REQUESTS_ONLY.equal(old.get("resources")?, new.get("resources")?) {
                paths.push(path.field(list).index(index).field("resources.requests"));
            }
        }
    }
    for (field, shape) in FIELDS {
        if !shape.equal(old.get(field)?, new.get(field)?) {
            paths.push(path.field(field));
        }
    }
    Ok(paths)
}
