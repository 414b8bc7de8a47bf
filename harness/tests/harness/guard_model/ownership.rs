//! Server-side apply, for the members of a Pod spec alone.

use serde_json::{Value, json};

const WRITER: &str = "fleet";

/// Every other release has it.
pub const PASSING_FIELD: &str = "hostPID";

/// What a user makes of `metadata.managedFields`.
#[derive(Clone, Copy, Debug)]
pub enum Rewrite {
    Clear,
    /// She owns the passing field too.
    Share,
    /// The writer's entry gets another name.
    Rename,
}

/// The set of these members of what lies at `pointer`.
fn entry<'a>(manager: &str, pointer: &str, members: impl Iterator<Item = &'a str>) -> Value {
    let members = members.map(|member| (format!("f:{member}"), json!({}))).collect();
    let fields = pointer
        .rsplit('/')
        .filter(|key| !key.is_empty())
        .fold(members, |inner: Value, key| json!({format!("f:{key}"): inner}));
    json!({"manager": manager, "operation": "Apply", "fieldsV1": fields})
}

fn owners(object: &Value) -> Vec<Value> {
    object["metadata"]["managedFields"].as_array().cloned().unwrap_or_default()
}

impl Rewrite {
    pub const ALL: [Self; 3] = [Self::Clear, Self::Share, Self::Rename];

    /// `pod_spec` is a pointer.
    pub fn apply(self, object: &mut Value, pod_spec: &str) {
        let mut owners = owners(object);
        match self {
            Self::Clear => owners.clear(),
            Self::Share => owners.push(entry("alice", pod_spec, [PASSING_FIELD].into_iter())),
            Self::Rename => owners.iter_mut().for_each(|owner| owner["manager"] = json!("other")),
        }
        object["metadata"]["managedFields"] = json!(owners);
    }
}

/// A stored member that the manifest lacks goes only if the writer, and nobody else, owns it.
pub fn apply(stored: Option<&Value>, mut manifest: Value, pod_spec: &str) -> Value {
    let mut owners = stored.map(owners).unwrap_or_default();
    let wanted = manifest.pointer_mut(pod_spec).unwrap().as_object_mut().unwrap();
    let own = entry(WRITER, pod_spec, wanted.keys().map(String::as_str));
    for (member, value) in
        stored.and_then(|it| it.pointer(pod_spec)?.as_object()).into_iter().flatten()
    {
        let claim = format!("/fieldsV1{}/f:{member}", pod_spec.replace('/', "/f:"));
        let holders: Vec<_> = owners
            .iter()
            .filter(|it| it.pointer(&claim).is_some())
            .map(|it| &it["manager"])
            .collect();
        if holders != [WRITER] {
            wanted.entry(member).or_insert(value.clone());
        }
    }
    owners.retain(|owner| owner["manager"] != WRITER);
    owners.push(own);
    manifest["metadata"]["managedFields"] = json!(owners);
    manifest
}
