//! Compiled code, kept between runs. It only saves time, so nothing here is an error.
//!
//! wasmtime's own cache has no checksum, and runs whatever a damaged file holds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, process};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use wasmtime::{Engine, Module};

/// Past this, the oldest files go. A release has fifteen modules.
const MAX_FILES: usize = 150;

/// The file for one module on one engine. It holds the code, and then a checksum of that and its own name.
pub struct Entry {
    file: PathBuf,
    name: String,
}

impl Entry {
    /// `None` for a user who has no cache folder.
    pub fn of(wasm: &[u8], engine: &Engine) -> Option<Self> {
        let mut settings = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut settings);
        let digest = Sha256::new_with_prefix(settings.finish().to_le_bytes()).chain_update(wasm);
        let name: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Some(Self {
            file: etcetera::choose_base_strategy()
                .ok()?
                .cache_dir()
                .join("batchwarden")
                .join(&name),
            name,
        })
    }

    fn checksum(&self, code: &[u8]) -> [u8; 4] {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.name.as_bytes());
        checksum.update(code);
        checksum.finalize().to_le_bytes()
    }

    pub fn load(&self, engine: &Engine) -> Option<Module> {
        let bytes = fs::read(&self.file).ok()?;
        let (code, _) =
            bytes.split_last_chunk().filter(|(code, sum)| **sum == self.checksum(code))?;
        // SAFETY: by its checksum this is what `store` wrote, into a folder that is the user's own.
        #[expect(unsafe_code, reason = "wasmtime cannot verify machine code")]
        unsafe { Module::deserialize(engine, code) }.ok()
    }

    pub fn store(&self, module: &Module) -> Option<()> {
        let mut bytes = module.serialize().ok()?;
        bytes.extend(self.checksum(&bytes));
        let folder = self.file.parent()?;
        fs::create_dir_all(folder).ok()?;
        // Another run may be reading the file, or writing it.
        let unfinished = self.file.with_extension(process::id().to_string());
        let written =
            fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, &self.file));
        written.or_else(|_| fs::remove_file(&unfinished)).ok()?;
        remove_oldest(folder)
    }
}

fn remove_oldest(folder: &Path) -> Option<()> {
    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut files: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter_map(dated).collect();
    files.sort();
    files.iter().rev().skip(MAX_FILES).try_for_each(|(_, file)| fs::remove_file(file).ok())
}
