//! Writes what the host and the chart must know of the kinds into a policy's `metadata.yml`.
//!
//! Each part stands between a line `# generated: PART` and a line `# end`.

use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

use super::framework::Framework;
use super::kinds::Kind;
use crate::policy::generated;

/// How a policy is registered for one kind.
pub struct Registration {
    /// Such as `CREATE`.
    pub operations: &'static [&'static str],
    /// Whether the operator's `jobKinds` can leave the kind out.
    pub is_optional: bool,
}

impl Registration {
    /// For these operations, wherever the policy is installed.
    pub fn always(operations: &'static [&'static str]) -> Self {
        Self { operations, is_optional: false }
    }

    /// For these operations, unless the operator's `jobKinds` leaves the kind out.
    pub fn unless_left_out(framework: &Framework, operations: &'static [&'static str]) -> Self {
        Self { operations, is_optional: !framework.is_basic }
    }
}

/// For a test of a policy that judges the kinds which `register` answers for. See [`crate::policy::schema::keep_current`].
pub fn keep_current(
    folder: &str,
    register: fn(&Framework) -> Option<Registration>,
) -> io::Result<()> {
    keep_current_with(folder, &[], register)
}

/// As [`keep_current`], for a policy that also judges `others`, which Kueue does not manage.
pub fn keep_current_with(
    folder: &str,
    others: &[&'static Framework],
    register: fn(&Framework) -> Option<Registration>,
) -> io::Result<()> {
    let (mut rules, mut kinds) = (String::new(), Vec::new());
    for framework in Kind::ALL.iter().map(|kind| kind.framework()).chain(others.iter().copied()) {
        let Some(registration) = register(framework) else { continue };
        if !registration.is_optional {
            rules += &format!("  - {}\n", rule(framework, &registration));
        }
        kinds.push(job_kind(framework, &registration).to_string());
    }
    let kinds = format!("  io.batchwarden.job-kinds: >-\n    [{}]\n", kinds.join(",\n    "));

    let file = Path::new(folder).join("metadata.yml");
    let mut metadata = fs::read_to_string(&file)?;
    for (part, lines) in [("rules", rules), ("job kinds", kinds)] {
        metadata = replace_part(&metadata, part, &lines)?;
    }
    generated::keep_current(&file, &metadata)
}

/// One for each kind, since Kubewarden's audit gives up on a rule of which any part is not served.
fn rule(framework: &Framework, registration: &Registration) -> Value {
    let (group, version) = framework.group_version();
    json!({
        "apiGroups": [group],
        "apiVersions": [version],
        "resources": [framework.resource],
        "operations": registration.operations,
    })
}

fn job_kind(framework: &Framework, registration: &Registration) -> Value {
    let mut entry = serde_json::Map::new();
    entry.insert("apiVersion".into(), framework.api_version.into());
    entry.insert("kind".into(), framework.kind.into());
    if let Some(flag) = framework.suspend() {
        entry.insert("suspendField".into(), format!("/{}", flag.join("/")).into());
    }
    if registration.is_optional {
        entry.insert("optInRule".into(), rule(framework, registration));
    }
    entry.into()
}

fn replace_part(metadata: &str, part: &str, lines: &str) -> io::Result<String> {
    let (start, end) = (format!("  # generated: {part}\n"), "  # end\n");
    let unmarked =
        || io::Error::other(format!("metadata.yml needs the lines {start:?} and {end:?}"));
    let (before, rest) = metadata.split_once(&start).ok_or_else(unmarked)?;
    let (_, after) = rest.split_once(end).ok_or_else(unmarked)?;
    Ok([before, &start, lines, end, after].concat())
}
