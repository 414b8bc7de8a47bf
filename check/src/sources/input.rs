//! From files to manifests and AdmissionReviews, each with its place.

use std::mem;
use std::ops::BitOr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use harness::review::{AdmissionRequest, AdmissionReview};
use harness::yaml::{self, Dialect, Document, Documents, Item};
use rayon::prelude::*;
use serde_json::Value;

use super::files::{self, Source};
use super::manifest::Manifest;
use super::place::{InputError, Place};
use crate::observer::Observer;

pub enum Entry {
    Manifest(Arc<Manifest>),
    Review(Place, Box<AdmissionRequest>),
}

#[derive(Default)]
pub struct Input {
    pub entries: Vec<Entry>,
    pub errors: Vec<InputError>,
    pub skipped: Vec<String>,
    /// Paths of the command line that gave nothing, as a failed `helm template > file` does.
    pub empty: Vec<String>,
}

impl Input {
    pub fn read(paths: &[PathBuf], observer: &dyn Observer) -> Self {
        let read_path = |path: &PathBuf| {
            let mut input = files::find(path, observer)
                .into_par_iter()
                .map(Self::from_source)
                .reduce(Self::default, Self::and);
            if input.entries.is_empty() && input.errors.is_empty() {
                input.empty.push(files::label(path));
            }
            input
        };
        paths.par_iter().map(read_path).reduce(Self::default, Self::and)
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

    fn from_source(source: Source) -> Self {
        let whole = |path: &Path| Place { file: files::label(path), line: None };
        let skip = |path: &Path| Self { skipped: vec![files::label(path)], ..Self::default() };
        let fail = |path: &Path, cause: &anyhow::Error| Self {
            errors: vec![whole(path).error(cause)],
            ..Self::default()
        };
        match &source {
            Source::Skipped(path) => skip(path),
            Source::Unreadable(path, cause) => fail(path, cause),
            Source::Named(path) | Source::Found(path) => match files::read(path) {
                Ok(text) => match Self::parse(&text, &whole(path)) {
                    (_, false) if matches!(source, Source::Found(_)) => skip(path),
                    (input, _) => input,
                },
                Err(cause) => fail(path, &cause),
            },
        }
    }

    /// Also tells whether the text is, or may be, meant for a cluster.
    fn parse(text: &str, file: &Place) -> (Self, bool) {
        let mut input = Self::default();
        let mut is_for_cluster = false;
        for document in Documents::new(text, Dialect::Kubectl).unpacking_lists() {
            is_for_cluster |= match document {
                Ok(Document { value, items: Some(items), .. }) => {
                    let add = |item: Item| {
                        input.add(&file.at(item.line), with_kind_of(&value, item.value()))
                    };
                    items.into_iter().map(add).fold(false, BitOr::bitor)
                }
                Ok(Document { value, line, .. }) => input.add(&file.at(line), value),
                Err(error) => {
                    input.errors.push(file.at(error.line).error(error.cause));
                    true
                }
            };
        }
        (input, is_for_cluster)
    }

    /// Returns whether the value resembles an object.
    fn add(&mut self, place: &Place, mut value: Value) -> bool {
        let items = match value.get_mut("items") {
            Some(Value::Array(items)) => mem::take(items),
            // Go prints an empty List so.
            Some(Value::Null) => Vec::new(),
            _ => {
                let is_for_cluster = resembles_object(&value);
                match entry(place, value) {
                    Ok(entry) => self.entries.push(entry),
                    Err(cause) => self.errors.push(place.error(cause)),
                }
                return is_for_cluster;
            }
        };
        let added = items.into_iter().map(|item| self.add(place, with_kind_of(&value, item)));
        added.fold(false, BitOr::bitor)
    }
}

/// Two of the usual keys will do, so that a typing error in a third is reported rather than skipped.
fn resembles_object(value: &Value) -> bool {
    let has = |key: &str| value.get(key).is_some();
    let api_version = value.get("apiVersion").and_then(Value::as_str).unwrap_or_default();
    let usual = ["apiVersion", "kind", "metadata"].into_iter().filter(|key| has(key)).count();
    value.as_array().is_some_and(|items| items.iter().any(resembles_object))
        // A manifest with no-break spaces after its colons is one long string.
        || value.as_str().is_some_and(|text| text.contains("apiVersion"))
        || (usual >= 2
            && ["metadata", "spec", "request"].into_iter().any(has)
            && !api_version.starts_with("kustomize.config.k8s.io/"))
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

fn entry(place: &Place, object: Value) -> Result<Entry> {
    if object.get("kind").is_some_and(|kind| kind == "AdmissionReview") {
        let review: AdmissionReview = yaml::from_value(object).context("AdmissionReview")?;
        Ok(Entry::Review(place.clone(), Box::new(review.request)))
    } else {
        Ok(Entry::Manifest(Arc::new(Manifest::new(place.clone(), &object)?)))
    }
}
