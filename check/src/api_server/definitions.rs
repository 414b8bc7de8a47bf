//! The manifests that define one object. Overlays give an object several, of which a cluster gets only one.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use crate::kinds::discovery::Kinds;
use crate::sources::manifest::Manifest;

/// With more overlays than this in play, no advice is given.
pub const MAX_OVERLAYS: usize = 64;

/// One way to apply the input: of each object, the definition that lies nearest to a file.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overlay {
    file: String,
    /// Which of an object's definitions it is. Overlays that were rendered into one stream differ only in this.
    position: Option<usize>,
}

#[derive(Default)]
pub struct Definitions(Vec<Definition>);

struct Definition {
    manifest: Arc<Manifest>,
    /// Parsed by the first lookup.
    object: OnceLock<Result<Arc<Value>, String>>,
}

impl Overlay {
    pub fn around(file: &str) -> Self {
        Self { file: file.to_owned(), position: None }
    }

    fn nearness(&self, manifest: &Manifest) -> usize {
        let steps = Path::new(&self.file).iter().zip(Path::new(&manifest.place.file));
        steps.take_while(|(own, other)| own == other).count()
    }
}

impl Definitions {
    /// Patches alone replace nothing, since they need what they patch.
    pub fn replace(&mut self, mut manifests: Vec<Arc<Manifest>>) {
        if manifests.iter().any(|manifest| !manifest.is_patch()) {
            self.0.clear();
        }
        if manifests.array_windows().all(|[one, next]| one.same_as(next)) {
            manifests.truncate(1);
        }
        let kept = manifests.into_iter().take(MAX_OVERLAYS + 1);
        self.0.extend(kept.map(|manifest| Definition { manifest, object: OnceLock::new() }));
    }

    /// Whether Kustomize makes something of the object that we cannot work out.
    pub fn are_unfinished(&self) -> bool {
        let mut manifests = self.0.iter().map(|definition| &definition.manifest);
        manifests.clone().all(|it| it.is_patch())
            || manifests.any(|it| it.provenance.treatment.is_rewritten)
    }

    pub fn have_patch(&self) -> bool {
        self.0.iter().any(|definition| definition.manifest.is_patch())
    }

    pub fn differ(&self) -> bool {
        self.0.len() > 1
    }

    pub fn overlays(&self) -> impl Iterator<Item = Overlay> {
        self.0.iter().enumerate().map(|(position, definition)| Overlay {
            file: definition.manifest.place.file.clone(),
            position: Some(position),
        })
    }

    /// Of two that are as near, the later counts.
    pub fn in_overlay(&self, overlay: &Overlay, kinds: &Kinds) -> Result<Arc<Value>, String> {
        let nearest = self.0.iter().enumerate().max_by_key(|(position, definition)| {
            let nearness = if self.differ() { overlay.nearness(&definition.manifest) } else { 0 };
            (nearness, Some(*position) == overlay.position)
        });
        let (_, Definition { manifest, object }) = nearest.ok_or("it has no definition")?;
        let read = || self.read(manifest, kinds).map_err(|error| error.to_string());
        object.get_or_init(|| read().map(Arc::new)).clone()
    }

    fn read(&self, manifest: &Manifest, kinds: &Kinds) -> anyhow::Result<Value> {
        let own = kinds.as_sent(manifest)?;
        let around = Overlay::around(&manifest.place.file);
        let bases = self.0.iter().map(|it| &it.manifest).filter(|base| !base.is_patch());
        match bases.max_by_key(|base| around.nearness(base)) {
            Some(base) if manifest.is_patch() => {
                let mut patched = kinds.as_sent(base)?;
                json_patch::merge(&mut patched, &own);
                Ok(patched)
            }
            _ => Ok(own),
        }
    }
}
