//! A module's manifest. It holds no date, so the same bytes always get the same digest.

use anyhow::{Context, Result};
use harness::metadata::Metadata;
use serde_json::json;
use sha2::{Digest, Sha256};

pub const MANIFEST_TYPE: &str = "application/vnd.oci.image.manifest.v1+json";
pub const LAYER_TYPE: &str = "application/vnd.wasm.content.layer.v1+wasm";
const CONFIG_TYPE: &str = "application/vnd.wasm.config.v1+json";
pub const CONFIG: &[u8] = b"{}";

pub struct Artifact {
    pub wasm: Vec<u8>,
    pub manifest: Vec<u8>,
}

impl Artifact {
    pub fn new(wasm: Vec<u8>) -> Result<Self> {
        let mut annotations =
            Metadata::read(&wasm)?.context("the module has no metadata")?.annotations;
        annotations.retain(|_, text| !text.contains('\n'));
        let describe = |kind, blob: &[u8]| json!({"mediaType": kind, "digest": digest(blob), "size": blob.len()});
        let manifest = json!({
            "schemaVersion": 2,
            "mediaType": MANIFEST_TYPE,
            "config": describe(CONFIG_TYPE, CONFIG),
            "layers": [describe(LAYER_TYPE, &wasm)],
            "annotations": annotations,
        });
        Ok(Self { manifest: serde_json::to_vec(&manifest)?, wasm })
    }

    pub fn digest(&self) -> String {
        digest(&self.manifest)
    }
}

pub fn digest(blob: &[u8]) -> String {
    let hex: String = Sha256::digest(blob).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("sha256:{hex}")
}
