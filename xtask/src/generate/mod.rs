//! The files that come from each policy's `metadata.yml` and settings type.

mod artifacthub;
mod chart;
mod manifest;
mod readme;
mod source;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harness::builtin::{self, Builtin};

use crate::repository::root;
use source::{Files, Module};

fn render_all() -> Result<Files> {
    let describe = |builtin: &'static Builtin| {
        let metadata = builtin.metadata()?;
        Ok(Module { builtin, schema: metadata.settings_schema()?, metadata })
    };
    let modules = builtin::ALL.iter().map(describe).collect::<Result<Vec<_>>>()?;
    let mut files = chart::render(&modules)?;
    files.extend(artifacthub::render(&modules)?);
    for module in &modules {
        files.insert(
            Path::new("policies").join(module.builtin.id).join("README.md"),
            readme::render(module)?,
        );
    }
    Ok(files)
}

pub fn write_all() -> Result<()> {
    let files = render_all()?;
    // A policy that is gone must leave no package behind.
    if root().join(artifacthub::FOLDER).exists() {
        fs::remove_dir_all(root().join(artifacthub::FOLDER))?;
    }
    for (path, contents) in files {
        let file = root().join(&path);
        if fs::read_to_string(&file).ok().as_ref() != Some(&contents) {
            fs::create_dir_all(file.parent().unwrap_or(&file))?;
            fs::write(file, contents).with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

#[test]
fn generated_files_are_current() {
    let mut stale = render_all().unwrap();
    stale.retain(|path, contents| {
        fs::read_to_string(root().join(path)).ok().as_ref() != Some(contents)
    });
    assert!(stale.is_empty(), "run `make generate`; stale: {:?}", stale.keys());
}
