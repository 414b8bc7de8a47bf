//! One kustomization: what it includes, and what it may change in that.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use harness::json::items;
use harness::yaml::{self, Dialect, Documents};
use serde_json::Value;
use shared::kueue::api::GROUP as KUEUE;

pub const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

#[derive(Default)]
pub struct Kustomization {
    /// Files and folders.
    pub resources: Vec<PathBuf>,
    /// Folders whose changes apply to all that this one includes.
    pub components: Vec<PathBuf>,
    pub patch_files: Vec<PathBuf>,
    pub namespace: Option<String>,
    pub renames: bool,
    pub adds_labels: bool,
    pub adds_selectors: bool,
    /// Whether a label or an annotation that it adds is one of Kueue's.
    pub adds_kueue_keys: bool,
    pub edits: Vec<Edit>,
}

/// A patch, a replacement or a count of replicas.
pub struct Edit {
    pub kind: Pattern,
    pub name: Pattern,
    /// Whether it may put its target into a queue.
    pub names_kueue: bool,
}

pub enum Pattern {
    /// None was given, or a regular expression, which is not evaluated.
    Any,
    Exactly(String),
}

pub fn is_file_name(file: &Path) -> bool {
    FILE_NAMES.iter().any(|name| file.ends_with(name))
}

impl Kustomization {
    pub fn read(file: &Path) -> Result<Self> {
        let document: Value = yaml::from_str(&read_regular(file)?, Dialect::Kustomize)?;
        ensure!(document.is_object(), "it is no map");
        let folder = file.parent().unwrap_or(file);
        let text = |key| document.get(key).and_then(Value::as_str).filter(|it| !it.is_empty());
        let paths =
            |key| items(&document, key).filter_map(Value::as_str).map(|it| plain(&folder.join(it)));
        let is_set = |key| document.get(key).is_some_and(|value| !value.is_null());
        let added = ["commonLabels", "commonAnnotations", "labels"].map(|key| document.get(key));

        let mut kustomization = Self {
            resources: paths("resources").chain(paths("bases")).collect(),
            components: paths("components").collect(),
            namespace: text("namespace").map(str::to_owned),
            renames: text("namePrefix").or(text("nameSuffix")).is_some(),
            adds_labels: is_set("commonLabels") || is_set("labels"),
            adds_selectors: is_set("commonLabels")
                || items(&document, "labels")
                    .any(|it| it.get("includeSelectors") == Some(&true.into())),
            adds_kueue_keys: added.into_iter().flatten().any(|it| it.to_string().contains(KUEUE)),
            ..Self::default()
        };
        for key in ["patches", "patchesJson6902", "patchesStrategicMerge"] {
            items(&document, key).for_each(|patch| kustomization.add_patch(patch, folder));
        }
        for replacement in items(&document, "replacements") {
            kustomization.add_replacement(replacement, folder);
        }
        for replicas in items(&document, "replicas") {
            kustomization.edits.push(Edit::of_target(replicas, ""));
        }
        if items(&document, "transformers").next().is_some() {
            kustomization.edits.push(Edit::of_anything());
        }
        Ok(kustomization)
    }

    /// An entry is a map, a file's name or the patch itself.
    fn add_patch(&mut self, entry: &Value, folder: &Path) {
        let field = |key| entry.get(key).and_then(Value::as_str);
        let file = field("path").or(entry.as_str().filter(|text| !text.contains(':')));
        let text = match file.map(|file| plain(&folder.join(file))) {
            Some(file) => {
                self.patch_files.push(file.clone());
                read_regular(&file).unwrap_or_default()
            }
            None => field("patch").or(entry.as_str()).unwrap_or_default().to_owned(),
        };
        if let Some(target) = entry.get("target").filter(|target| target.is_object()) {
            return self.edits.push(Edit::of_target(target, &text));
        }
        for document in Documents::new(&text, Dialect::Kustomize) {
            let patch = document.map(|document| document.value).unwrap_or_default();
            self.edits.push(Edit {
                kind: Pattern::of(patch.get("kind")),
                name: Pattern::of(patch.pointer("/metadata/name")),
                names_kueue: text.contains(KUEUE),
            });
        }
    }

    fn add_replacement(&mut self, entry: &Value, folder: &Path) {
        let in_file = entry.get("path").and_then(Value::as_str);
        let replacements = match in_file
            .map(|it| yaml::from_str(&read_regular(&folder.join(it))?, Dialect::Kustomize))
        {
            None => vec![entry.clone()],
            Some(Ok(Value::Array(several))) => several,
            Some(Ok(one)) => vec![one],
            Some(Err(_)) => return self.edits.push(Edit::of_anything()),
        };
        for target in replacements.iter().flat_map(|replacement| items(replacement, "targets")) {
            let selected = target.get("select").unwrap_or(&Value::Null);
            self.edits.push(Edit::of_target(selected, &target.to_string()));
        }
    }
}

impl Edit {
    fn of_target(target: &Value, text: &str) -> Self {
        let (kind, name) = (Pattern::of(target.get("kind")), Pattern::of(target.get("name")));
        Self { kind, name, names_kueue: text.contains(KUEUE) }
    }

    fn of_anything() -> Self {
        Self::of_target(&Value::Null, "")
    }
}

impl Pattern {
    fn of(text: Option<&Value>) -> Self {
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '.' | ':');
        match text.and_then(Value::as_str) {
            Some(text) if !text.is_empty() && text.chars().all(is_plain) => {
                Self::Exactly(text.to_owned())
            }
            _ => Self::Any,
        }
    }

    /// `may_be_longer` is for a name that may have got a prefix or a suffix.
    pub fn may_match(&self, text: &str, may_be_longer: bool) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(wanted) => wanted == text || (may_be_longer && wanted.contains(text)),
        }
    }
}

/// A pipe or a device could keep a check waiting.
fn read_regular(file: &Path) -> Result<String> {
    ensure!(file.is_file(), "it is no file");
    yaml::read_text(file)
}

/// Without `.` and `..`.
pub fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components().filter(|step| *step != Component::CurDir) {
        match (step, plain.file_name()) {
            (Component::ParentDir, Some(_)) => drop(plain.pop()),
            _ => plain.push(step),
        }
    }
    plain
}
