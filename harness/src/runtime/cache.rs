//! Compiled code, kept between runs. It only saves time, so nothing here is an error.
//!
//! wasmtime's own cache has no checksum, and runs whatever a damaged file holds.

use std::fs::{self, DirBuilder, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use wasmtime::{Engine, Module};

/// Past this, the oldest files go. A release has fifteen modules.
const MAX_FILES: usize = 150;

/// The file for one module on one engine. It holds the code, and then a checksum of that and its own name.
pub struct Entry {
    file: PathBuf,
    name: String,
}

impl Entry {
    /// `None` for a user who has no cache folder of her own.
    pub fn of(wasm: &[u8], engine: &Engine) -> Option<Self> {
        let mut settings = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut settings);
        let digest = Sha256::new_with_prefix(settings.finish().to_le_bytes()).chain_update(wasm);
        let name: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Some(Self { file: private_folder()?.join(&name), name })
    }

    fn checksum(&self, code: &[u8]) -> [u8; 4] {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.name.as_bytes());
        checksum.update(code);
        checksum.finalize().to_le_bytes()
    }

    pub fn load(&self, engine: &Engine) -> Option<Module> {
        // The open file is asked, since others may be able to swap a folder above it.
        let mut file = File::open(&self.file).ok()?;
        if !is_private(&file.metadata().ok()?) {
            return None;
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (code, _) =
            bytes.split_last_chunk().filter(|(code, sum)| **sum == self.checksum(code))?;
        // SAFETY: by its checksum this is what `store` wrote, and nobody else could write the file.
        #[expect(unsafe_code, reason = "wasmtime cannot verify machine code")]
        unsafe { Module::deserialize(engine, code) }.ok()
    }

    pub fn store(&self, module: &Module) -> Option<()> {
        let mut bytes = module.serialize().ok()?;
        bytes.extend(self.checksum(&bytes));
        let folder = self.file.parent()?;
        // Another run may be reading the file, or writing it. This one is the user's alone, whatever the umask.
        let mut unfinished = NamedTempFile::new_in(folder).ok()?;
        unfinished.write_all(&bytes).ok()?;
        unfinished.persist(&self.file).ok()?;
        remove_oldest(folder)
    }
}

/// Whoever can write there can run code as the user.
fn private_folder() -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("batchwarden/code");
    DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    is_private(&fs::metadata(&folder).ok()?).then_some(folder)
}

fn is_private(metadata: &Metadata) -> bool {
    const WRITABLE_BY_OTHERS: u32 = 0o022;
    metadata.uid() == rustix::process::geteuid().as_raw()
        && metadata.mode() & WRITABLE_BY_OTHERS == 0
}

fn remove_oldest(folder: &Path) -> Option<()> {
    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut files: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter_map(dated).collect();
    files.sort();
    files.iter().rev().skip(MAX_FILES).try_for_each(|(_, file)| fs::remove_file(file).ok())
}
