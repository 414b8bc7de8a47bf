//! From files to manifests and AdmissionReviews, each with its place.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use harness::review::{AdmissionRequest, AdmissionReview};
use harness::yaml::{self, Dialect, Document, Documents, Lines};
use rayon::prelude::*;
use serde_json::Value;

use super::exclude::Exclusion;
use super::files::{self, Source};
use super::kustomize::Kustomizations;
use super::manifest::{Manifest, Provenance};
use super::place::{InputError, Place};
use super::resemblance::{is_template, may_hold_objects, resembles_object};
use super::skipped::{SkipReason, Skipped};

pub enum Entry {
    Manifest(Arc<Manifest>),
    Review(Place, Box<AdmissionRequest>),
}

#[derive(Default)]
pub struct Input {
    pub entries: Vec<Entry>,
    pub errors: Vec<InputError>,
    pub skipped: Vec<Skipped>,
    /// Paths of the command line that gave nothing, as a failed `helm template > file` does.
    pub empty: Vec<String>,
}

/// One file, as it is being read.
struct File<'a> {
    input: Input,
    place: Place,
    path: &'a Path,
    /// Of the folder in which it was found. `None` for a file that was named.
    kustomizations: Option<&'a Kustomizations>,
    /// Whether it is, or may be, meant for a cluster.
    is_for_cluster: bool,
    is_template: bool,
}

impl Entry {
    pub fn place(&self) -> &Place {
        match self {
            Self::Manifest(manifest) => &manifest.place,
            Self::Review(place, _) => place,
        }
    }
}

impl Input {
    pub fn read(paths: &[PathBuf], exclusions: &[Exclusion]) -> Self {
        let sources: Vec<_> = paths.par_iter().map(|path| files::find(path, exclusions)).collect();
        let kustomizations = Kustomizations::read(sources.iter().flatten().map(Source::path));
        let read_path = |(path, sources): (&PathBuf, Vec<Source>)| {
            let mut input = sources
                .into_par_iter()
                .map(|source| Self::from_source(source, &kustomizations))
                .reduce(Self::default, Self::and);
            let is_excluded = exclusions.iter().any(|exclusion| exclusion.covers(path, path));
            if input.entries.is_empty() && input.errors.is_empty() && !is_excluded {
                input.empty.push(files::label(path));
            }
            input
        };
        paths.par_iter().zip(sources).map(read_path).reduce(Self::default, Self::and)
    }

    fn and(mut self, more: Self) -> Self {
        self.entries.extend(more.entries);
        self.errors.extend(more.errors);
        self.skipped.extend(more.skipped);
        self.empty.extend(more.empty);
        self
    }

    pub fn manifests(&self) -> impl Iterator<Item = &Arc<Manifest>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Manifest(manifest) => Some(manifest),
            Entry::Review(..) => None,
        })
    }

    fn skipping(path: &Path, reason: SkipReason) -> Self {
        Self { skipped: vec![Skipped { path: files::label(path), reason }], ..Self::default() }
    }

    fn failing(path: &Path, cause: &anyhow::Error) -> Self {
        let place = Place { file: files::label(path), line: None };
        Self { errors: vec![place.error(cause)], ..Self::default() }
    }

    fn from_source(source: Source, kustomizations: &Kustomizations) -> Self {
        match &source {
            Source::Skipped(path, reason) => Self::skipping(path, *reason),
            Source::Unreadable(path, cause) => Self::failing(path, cause),
            Source::Named(path) => match File::read(path, None) {
                Ok(file) => file.input,
                Err(cause) => Self::failing(path, &cause),
            },
            Source::Found(path) => Self::from_found(path, kustomizations),
        }
    }

    fn from_found(path: &Path, kustomizations: &Kustomizations) -> Self {
        match File::read(path, Some(kustomizations)) {
            Ok(File { is_for_cluster: false, .. }) => Self::skipping(path, SkipReason::NoManifest),
            Ok(File { is_template: true, .. }) => Self::skipping(path, SkipReason::Template),
            Ok(file) => file.input,
            Err(cause) => match files::read_head(path) {
                Ok(head) if !may_hold_objects(&head) => {
                    Self::skipping(path, SkipReason::NoManifest)
                }
                _ => Self::failing(path, &cause),
            },
        }
    }
}

impl<'a> File<'a> {
    fn read(path: &'a Path, kustomizations: Option<&'a Kustomizations>) -> Result<Self> {
        let text = files::read(path)?;
        let (input, place) = (Input::default(), Place { file: files::label(path), line: None });
        let mut file =
            Self { input, place, path, kustomizations, is_for_cluster: false, is_template: false };
        let mut documents = Documents::new(&text, Dialect::Kubectl).unpacking_lists();
        while let Some(document) = documents.next() {
            match document {
                Ok(Document { value, items: Some(items), .. }) => {
                    for item in items {
                        file.add(with_kind_of(&value, item.value()), item.line, item.lines);
                    }
                }
                Ok(Document { value, line, .. }) => file.add(value, line, documents.lines()),
                Err(error) => {
                    file.is_template = is_template(&text, error.line);
                    file.is_for_cluster |= may_hold_objects(&text);
                    file.input.errors.push(file.place.at(error.line).error(error.cause));
                }
            }
        }
        Ok(file)
    }

    fn add(&mut self, mut value: Value, line: usize, lines: Lines) {
        let is_list = kind_of(&value).ends_with("List");
        let items = match value.get_mut("items") {
            Some(Value::Array(items)) => mem::take(items),
            // Go prints an empty List so.
            Some(Value::Null) if is_list => Vec::new(),
            _ => return self.add_object(value, &self.place.at(line), lines),
        };
        for item in items {
            self.add(with_kind_of(&value, item), line, Lines::default());
        }
    }

    fn add_object(&mut self, value: Value, place: &Place, lines: Lines) {
        let is_object = resembles_object(&value);
        let treatment = self.kustomizations.map(|all| all.treatment(self.path, kind_of(&value)));
        let provenance =
            Provenance { was_found: treatment.is_some(), treatment: treatment.unwrap_or_default() };
        match entry(place, value, lines, provenance) {
            Ok(entry) => self.input.entries.push(entry),
            // Its kustomization may say what it patches.
            Err(_) if provenance.treatment.is_patch => return,
            Err(cause) => self.input.errors.push(place.error(cause)),
        }
        self.is_for_cluster |= is_object;
    }
}

fn kind_of(value: &Value) -> &str {
    value.get("kind").and_then(Value::as_str).unwrap_or_default()
}

/// The items of a typed list, such as a JobList, leave their kind to the list.
fn with_kind_of(list: &Value, mut item: Value) -> Value {
    let kind = list.get("kind").and_then(|kind| kind.as_str()?.strip_suffix("List"));
    if let (Some(members), Some(kind), Some(api_version)) =
        (item.as_object_mut(), kind.filter(|kind| !kind.is_empty()), list.get("apiVersion"))
    {
        members.entry("apiVersion").or_insert_with(|| api_version.clone());
        members.entry("kind").or_insert_with(|| kind.into());
    }
    item
}

fn entry(place: &Place, object: Value, lines: Lines, provenance: Provenance) -> Result<Entry> {
    if object.get("kind").is_some_and(|kind| kind == "AdmissionReview") {
        let review: AdmissionReview = yaml::from_value(object).context("AdmissionReview")?;
        Ok(Entry::Review(place.clone(), Box::new(review.request)))
    } else {
        Ok(Entry::Manifest(Arc::new(Manifest::new(place.clone(), &object, lines, provenance)?)))
    }
}
