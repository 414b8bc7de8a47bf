//! Writes what the host and the chart must know of the kinds into a policy's `metadata.yml`.
//!
//! Each part stands between a line `# generated: PART` and a line `# end`.

use std::path::Path;
use std::{fs, io};

use serde_json::json;

use super::framework::Framework;
use super::kinds::Kind;
use crate::policy::generated;

/// For a test of a policy that judges each kind on these operations. See [`crate::schema::keep_current`].
pub fn keep_current(folder: &str, operations: &[&str]) -> io::Result<()> {
    let frameworks: Vec<_> = Kind::ALL.iter().map(|kind| kind.framework()).collect();
    let rules: String = frameworks.iter().map(|framework| rule(framework, operations)).collect();
    let file = Path::new(folder).join("metadata.yml");
    let mut metadata = fs::read_to_string(&file)?;
    for (part, lines) in [("rules", rules), ("job kinds", job_kinds(&frameworks))] {
        metadata = replace_part(&metadata, part, &lines)?;
    }
    generated::keep_current(&file, &metadata)
}

/// One for each kind, since Kubewarden's audit gives up on a rule of which any part is not served.
fn rule(framework: &Framework, operations: &[&str]) -> String {
    let (group, version) = framework.group_version();
    let (resource, operations) = (framework.resource, operations.join(", "));
    format!(
        "  - {{apiGroups: [{group:?}], apiVersions: [{version}], resources: [{resource}], operations: [{operations}]}}\n"
    )
}

fn job_kinds(frameworks: &[&Framework]) -> String {
    let mut entries = Vec::new();
    for framework in frameworks {
        let entry = json!({
            "apiVersion": framework.api_version,
            "kind": framework.kind,
            "suspendField": format!("/{}", framework.suspend.join("/")),
        });
        entries.push(entry.to_string());
    }
    format!("  io.batchwarden.job-kinds: >-\n    [{}]\n", entries.join(",\n    "))
}

fn replace_part(metadata: &str, part: &str, lines: &str) -> io::Result<String> {
    let (start, end) = (format!("  # generated: {part}\n"), "  # end\n");
    let unmarked =
        || io::Error::other(format!("metadata.yml needs the lines {start:?} and {end:?}"));
    let (before, rest) = metadata.split_once(&start).ok_or_else(unmarked)?;
    let (_, after) = rest.split_once(end).ok_or_else(unmarked)?;
    Ok([before, &start, lines, end, after].concat())
}
