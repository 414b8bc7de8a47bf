//! What the kustomizations in a folder do to the files around them.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use harness::yaml;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The keys that count even in a comment, since a patch that is commented out is still a patch.
const FILE_LISTS: [&str; 5] =
    ["bases", "patches", "patchesJson6902", "patchesStrategicMerge", "resources"];

/// What may happen to an object before a cluster gets it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Treatment {
    /// It is a part of an object that is defined elsewhere.
    pub is_patch: bool,
    pub gets_selector: bool,
    pub gets_namespace: bool,
    /// A patch that is no manifest names its kind.
    pub is_rewritten: bool,
}

#[derive(Default)]
pub struct Kustomizations {
    resources: HashSet<PathBuf>,
    patches: HashSet<PathBuf>,
    /// Those that have a kustomization.
    folders: HashSet<PathBuf>,
    rewritten_kinds: HashSet<String>,
    adds_selectors: bool,
    sets_namespaces: bool,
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

    /// It goes by lines, to see into comments and into a file that Kustomize takes and no YAML reader does.
    fn add(&mut self, text: &str, folder: &Path) {
        self.folders.insert(plain(folder));
        let mut section = "";
        for line in text.lines() {
            let is_comment = line.trim_start().starts_with('#');
            let content =
                line.trim_start_matches(['#', ' ']).split(" #").next().unwrap_or_default();
            let key = content.split_once(':').map(|(key, _)| key).unwrap_or_default();
            match is_comment {
                false if line.starts_with(char::is_alphabetic) => section = key,
                true if FILE_LISTS.contains(&key) => section = key,
                true if !content.starts_with("- ") && key != "path" => continue,
                _ => {}
            }
            if !is_comment {
                self.note_changes(section, content);
            }
            let files = match section {
                "bases" | "resources" => &mut self.resources,
                _ if FILE_LISTS.contains(&section) => &mut self.patches,
                _ => continue,
            };
            let names = words(content).filter(|word| word.contains('.'));
            files.extend(names.map(|name| plain(&folder.join(name))));
        }
    }

    fn note_changes(&mut self, section: &str, line: &str) {
        self.adds_selectors |= section == "commonLabels" || line.contains("includeSelectors: true");
        self.sets_namespaces |= section == "namespace";
        if section.starts_with("patches") || section == "replacements" {
            let kind = words(line).skip_while(|word| *word != "kind:").nth(1);
            self.rewritten_kinds.extend(kind.map(str::to_owned));
        }
    }

    /// Of an object of this kind in this file.
    pub fn treatment(&self, file: &Path, kind: &str) -> Treatment {
        if self.folders.is_empty() {
            return Treatment::default();
        }
        let file = plain(file);
        if self.resources.contains(&file) {
            return Treatment {
                is_patch: false,
                gets_selector: self.adds_selectors,
                gets_namespace: self.sets_namespaces,
                is_rewritten: self.rewritten_kinds.contains(kind),
            };
        }
        let holder = file.parent().filter(|it| it.ends_with("patches")).and_then(Path::parent);
        let is_patch =
            self.patches.contains(&file) || holder.is_some_and(|it| self.folders.contains(it));
        Treatment { is_patch, ..Treatment::default() }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '"', '\'', '[', ']', '{', '}', ',']).filter(|word| !word.is_empty())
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
