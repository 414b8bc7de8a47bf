//! Files that a policy's tests derive from its code.

use std::path::Path;
use std::{env, fs, io};

/// Fails unless `file` holds `contents`. With `BATCHWARDEN_GENERATE` set, rewrites it instead.
pub fn keep_current(file: &Path, contents: &str) -> io::Result<()> {
    if env::var_os("BATCHWARDEN_GENERATE").is_some() {
        // A `metadata.yml` is mostly written by hand, so an interruption must not empty it.
        let unfinished = file.with_extension("unfinished");
        fs::write(&unfinished, contents)?;
        fs::rename(unfinished, file)
    } else if fs::read_to_string(file)? == contents {
        Ok(())
    } else {
        Err(io::Error::other(format!("{} is stale: run `make generate`", file.display())))
    }
}
