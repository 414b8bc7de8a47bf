//! What the kustomizations in a folder may do to the objects around them. None is run here.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::kustomization::{self, Kustomization, plain};

/// What a file is to Kustomize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    None,
    Resource,
    /// It holds parts of objects that are defined elsewhere.
    Patch,
    /// It lies beside a kustomization that does not name it, and may be a patch that is out of use.
    Unlisted,
}

/// What may happen to an object before a cluster gets it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kustomized {
    pub role: Role,
    pub gets_selector: bool,
    pub gets_other_namespace: bool,
    pub is_renamed: bool,
    /// Any of its fields may change.
    pub is_rewritten: bool,
    pub may_get_queue: bool,
}

#[derive(Default)]
pub struct Kustomizations {
    by_folder: HashMap<PathBuf, Kustomization>,
    /// For each resource, the folders of those that apply to it.
    applying: HashMap<PathBuf, BTreeSet<PathBuf>>,
    patch_files: HashSet<PathBuf>,
    /// The folders of those that cannot be read.
    unreadable: HashSet<PathBuf>,
}

/// What one kustomization includes, at any depth.
#[derive(Default)]
struct Included<'k> {
    files: BTreeSet<&'k Path>,
    folders: BTreeSet<&'k Path>,
}

impl Kustomizations {
    /// Of those among `files`.
    pub fn read<'a>(files: impl Iterator<Item = &'a Path>) -> Self {
        let mut all = Self::default();
        for file in files.filter(|file| kustomization::is_file_name(file)) {
            let folder = plain(file.parent().unwrap_or(file));
            match Kustomization::read(file) {
                Ok(kustomization) => {
                    all.patch_files.extend(kustomization.patch_files.iter().cloned());
                    all.by_folder.insert(folder, kustomization);
                }
                Err(_) => drop(all.unreadable.insert(folder)),
            }
        }
        all.applying = all.find_applying();
        all
    }

    fn find_applying(&self) -> HashMap<PathBuf, BTreeSet<PathBuf>> {
        let mut applying: HashMap<_, BTreeSet<_>> = HashMap::new();
        for folder in self.by_folder.keys() {
            let files =
                self.follow(folder, |it| it.resources.iter().chain(&it.components).collect()).files;
            let editors = self.follow(folder, |it| it.components.iter().collect()).folders;
            for file in files {
                let folders = editors.iter().map(|editor| editor.to_path_buf());
                applying.entry(file.to_owned()).or_default().extend(folders);
            }
        }
        applying
    }

    fn follow<'k>(
        &'k self,
        start: &'k Path,
        links: fn(&Kustomization) -> Vec<&PathBuf>,
    ) -> Included<'k> {
        let mut included = Included::default();
        let mut unvisited = vec![start];
        while let Some(path) = unvisited.pop() {
            match self.by_folder.get(path) {
                Some(kustomization) if included.folders.insert(path) => {
                    unvisited.extend(links(kustomization).into_iter().map(PathBuf::as_path));
                }
                Some(_) => {}
                None => drop(included.files.insert(path)),
            }
        }
        included
    }

    pub fn role_of(&self, file: &Path) -> Role {
        let file = plain(file);
        let folder = file.parent().unwrap_or(&file);
        let is_in_patches = folder.ends_with("patches")
            && folder.parent().is_some_and(|holder| self.by_folder.contains_key(holder));
        if self.applying.contains_key(&file) {
            Role::Resource
        } else if self.patch_files.contains(&file) || is_in_patches {
            Role::Patch
        } else if self.by_folder.contains_key(folder) || self.is_under_unreadable(&file) {
            Role::Unlisted
        } else {
            Role::None
        }
    }

    fn is_under_unreadable(&self, file: &Path) -> bool {
        file.ancestors().any(|folder| self.unreadable.contains(folder))
    }

    /// Of an object in this file.
    pub fn effects_on(&self, file: &Path, object: &Value) -> Kustomized {
        if self.by_folder.is_empty() && self.unreadable.is_empty() {
            return Kustomized::default();
        }
        let text = |pointer| object.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
        let (kind, name, namespace) =
            (text("/kind"), text("/metadata/name"), text("/metadata/namespace"));
        let (role, file) = (self.role_of(file), plain(file));
        let folders = self.applying.get(&file).into_iter().flatten();
        let applying: Vec<_> = folders.filter_map(|folder| self.by_folder.get(folder)).collect();

        let is_unknown = self.is_under_unreadable(&file);
        let mut effects = Kustomized {
            role,
            gets_selector: is_unknown,
            is_renamed: applying.iter().any(|it| it.renames),
            is_rewritten: is_unknown,
            ..Kustomized::default()
        };
        for kustomization in applying {
            effects.gets_selector |= kustomization.adds_selectors;
            effects.may_get_queue |= kustomization.adds_kueue_keys;
            effects.is_rewritten |= kustomization.adds_labels && kind == "Namespace";
            match &kustomization.namespace {
                Some(other) if kind == "Namespace" => effects.is_rewritten |= other != name,
                Some(other) => effects.gets_other_namespace |= other != namespace,
                None => {}
            }
            for edit in &kustomization.edits {
                if edit.kind.may_match(kind, false) && edit.name.may_match(name, effects.is_renamed)
                {
                    effects.is_rewritten = true;
                    effects.may_get_queue |= edit.names_kueue;
                }
            }
        }
        effects
    }
}

/// Kustomize writes each of an object's own annotations as text.
pub fn quote_annotations(object: &mut Value) {
    let annotations = object.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut);
    for value in annotations.into_iter().flat_map(|all| all.values_mut()) {
        if value.is_number() || value.is_boolean() {
            *value = value.to_string().into();
        }
    }
}
