//! `cases.yaml`: requests, and the exact answer to each. `docs/cases.md` describes the format.

mod context;
mod edit;
mod expect;
mod fault;
mod run;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::to_raw_value;
use serde_json::{Map, Value};

use crate::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use crate::yaml::{self, Dialect};
pub use expect::Outcome;
use fault::LookupFault;
pub use run::{Failure, sorted};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "anchors")]
    _anchors: IgnoredAny,
    #[serde(default)]
    users: Map<String, Value>,
    objects: Map<String, Value>,
    cases: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Entry {
    name: String,
    settings: Option<Map<String, Value>>,
    user: Option<String>,
    base: Option<String>,
    old: Option<Map<String, Value>>,
    object: Option<Map<String, Value>>,
    operation: Option<Operation>,
    resource: Option<String>,
    sub_resource: Option<String>,
    #[serde(default)]
    context: Vec<Value>,
    #[serde(default)]
    lookup_faults: Vec<LookupFault>,
    lookups: Option<Vec<String>>,
    #[serde(default)]
    partial_cluster: bool,
    options: Option<Value>,
    #[serde(default)]
    dry_run: bool,
    offline_only: Option<String>,
    expect: Value,
}

pub struct Case {
    pub name: String,
    pub settings: Map<String, Value>,
    pub request: AdmissionRequest,
    pub context: Vec<Value>,
    lookup_faults: Vec<LookupFault>,
    lookups: Option<Vec<String>>,
    partial_cluster: bool,
    /// Why a control plane cannot reproduce the case.
    pub offline_only: Option<String>,
    pub expect: Outcome,
}

pub fn load(path: &Path) -> Result<Vec<Case>> {
    from_value(yaml::from_file(path, Dialect::Core)?).with_context(|| path.display().to_string())
}

/// The cases of a policy's folder: those of its `cases.yaml`, and of each file in its `cases/`.
pub fn load_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut files = vec![folder.join("cases.yaml")];
    if folder.join("cases").is_dir() {
        for entry in std::fs::read_dir(folder.join("cases"))? {
            files.push(entry?.path());
        }
    }
    files.retain(|file| file.is_file() && policy_folder(file).is_some());
    files.sort();
    let mut cases = Vec::new();
    for file in files {
        cases.extend(load(&file)?);
    }
    Ok(cases)
}

/// The folder of the policy whose cases `file` holds, if it is a `cases.yaml` or a `cases/*.yaml`.
pub fn policy_folder(file: &Path) -> Option<&Path> {
    let holder = file.parent()?;
    if file.ends_with("cases.yaml") {
        return Some(holder);
    }
    holder
        .parent()
        .filter(|_| holder.ends_with("cases") && file.extension() == Some("yaml".as_ref()))
}

pub fn from_value(value: Value) -> Result<Vec<Case>> {
    let file: File = yaml::from_value(edit::expand_repeats(value)?)?;
    ensure!(!file.cases.is_empty(), "it has no cases");
    let mut names = HashSet::new();
    let cases = file.cases.iter().enumerate().map(|(index, entry)| {
        let name = entry.get("name").unwrap_or(&Value::Null);
        let case = file.resolve(entry).with_context(|| format!("cases[{index}] ({name})"))?;
        ensure!(names.insert(name), "two cases are named {name}");
        Ok(case)
    });
    cases.collect()
}

impl File {
    fn resolve(&self, entry: &Value) -> Result<Case> {
        let entry: Entry = yaml::from_value(entry.clone())?;
        let base = choose("objects", &self.objects, entry.base)?.context("objects is empty")?;
        let user = match choose("users", &self.users, entry.user)? {
            Some(user) => yaml::from_value(user.clone())?,
            None => UserInfo::new("user", vec!["system:authenticated".to_owned()]),
        };
        let old = entry.old.map(|edits| edit::apply(base, edits)).transpose()?;
        let new = edit::apply(old.as_ref().unwrap_or(base), entry.object.unwrap_or_default())?;
        let kind = GroupVersionKind::of(&new).or_else(|| GroupVersionKind::of(base));
        let kind = kind.context("the base object needs an apiVersion and a kind")?;
        let operation = entry.operation.unwrap_or(if old.is_some() {
            Operation::Update
        } else {
            Operation::Create
        });
        let (object, old_object) = match operation {
            Operation::Delete => (None, Some(&new)),
            _ => (Some(&new), old.as_ref()),
        };
        let mut request = AdmissionRequest::new(kind, operation, user, object, old_object)?;
        if let Some(resource) = entry.resource {
            request.resource.resource = resource;
            request.request_resource = Some(request.resource.clone());
        }
        (request.sub_resource, request.request_sub_resource) =
            (entry.sub_resource.clone(), entry.sub_resource);
        request.dry_run = Some(entry.dry_run);
        request.options = entry.options.as_ref().map(to_raw_value).transpose()?;
        Ok(Case {
            name: entry.name,
            settings: entry.settings.unwrap_or_default(),
            request,
            context: entry.context.into_iter().flat_map(spread).collect(),
            lookup_faults: entry.lookup_faults,
            lookups: entry.lookups,
            partial_cluster: entry.partial_cluster,
            offline_only: entry.offline_only,
            expect: Outcome::parse(entry.expect).context("expect")?,
        })
    }
}

/// A list among a case's objects, such as an anchor or a `$repeat` gives, stands for its items.
fn spread(entry: Value) -> Vec<Value> {
    match entry {
        Value::Array(objects) => objects,
        object => vec![object],
    }
}

/// The entry with this name, or else the first.
fn choose<'a>(
    section: &str,
    entries: &'a Map<String, Value>,
    name: Option<String>,
) -> Result<Option<&'a Value>> {
    match name {
        Some(name) => {
            entries.get(&name).map(Some).with_context(|| format!("{section} has no {name:?}"))
        }
        None => Ok(entries.values().next()),
    }
}
