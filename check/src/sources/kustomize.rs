//! What the kustomizations in a folder say of the files around them.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use harness::yaml;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Whole,
    /// Whole, but a kustomization may give it its selector.
    Resource,
    /// A part of an object that is defined elsewhere.
    Patch,
}

#[derive(Default)]
pub struct Kustomizations {
    resources: HashSet<PathBuf>,
    patches: HashSet<PathBuf>,
    /// Those that have a kustomization.
    folders: HashSet<PathBuf>,
    adds_selectors: bool,
}

impl Kustomizations {
    /// Of those among `files`.
    pub fn read<'a>(files: impl Iterator<Item = &'a Path>) -> Self {
        let mut all = Self::default();
        for file in files.filter(|file| FILE_NAMES.iter().any(|name| file.ends_with(name))) {
            all.add(&yaml::read_text(file).unwrap_or_default(), file.parent().unwrap_or(file));
        }
        all
    }

    /// It goes by lines, since a patch that is commented out is still a patch.
    fn add(&mut self, text: &str, folder: &Path) {
        self.folders.insert(plain(folder));
        let mut section = "";
        for line in text.lines().map(|line| line.trim_start_matches('#')) {
            let key = line.split_once(':').map(|(key, _)| key.strip_prefix(' ').unwrap_or(key));
            if let Some(key) =
                key.filter(|key| key.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            {
                section = key;
            }
            self.adds_selectors |=
                section == "commonLabels" || line.contains("includeSelectors: true");
            let files = match section {
                "bases" | "resources" => &mut self.resources,
                _ if section.starts_with("patches") => &mut self.patches,
                _ => continue,
            };
            let words = line.split([' ', '\t', '"', '\'', '[', ']', '{', '}', ',', '#']);
            files.extend(
                words.filter(|word| word.contains('.')).map(|word| plain(&folder.join(word))),
            );
        }
    }

    pub fn role_of(&self, file: &Path) -> Role {
        let file = plain(file);
        let is_patches = |folder: &&Path| folder.ends_with("patches");
        let holder = file.parent().filter(is_patches).and_then(Path::parent);
        let is_patch =
            self.patches.contains(&file) || holder.is_some_and(|it| self.folders.contains(it));
        match (self.resources.contains(&file), is_patch) {
            (true, _) if self.adds_selectors => Role::Resource,
            (false, true) => Role::Patch,
            _ => Role::Whole,
        }
    }
}

/// Without `.` and `..`.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components().filter(|step| *step != Component::CurDir) {
        match (step, plain.file_name()) {
            (Component::ParentDir, Some(_)) => drop(plain.pop()),
            _ => plain.push(step),
        }
    }
    plain
}
