//! The programs under measurement.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};

use anyhow::{Context, Result};

/// A command that sees no cluster, and keeps its caches in `home`.
pub fn isolated(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_remove("KUBERNETES_SERVICE_HOST")
        .env("KUBECONFIG", home.join("no-kubeconfig"))
        .env("XDG_CACHE_HOME", home.join("cache"));
    command
}

/// Ends the process when dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// In bytes.
pub struct Resident {
    pub now: u64,
    pub peak: u64,
}

pub fn resident(pid: u32) -> Result<Resident> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let bytes = |field| -> Result<u64> {
        let line = status.lines().find_map(|line| line.strip_prefix(field));
        let kibibytes = line.context("the process has ended")?.trim_end_matches("kB").trim();
        Ok(kibibytes.parse::<u64>()? * 1024)
    };
    Ok(Resident { now: bytes("VmRSS:")?, peak: bytes("VmHWM:")? })
}

/// The user and system time of the child processes that have ended.
pub fn children_cpu_ms() -> Result<u64> {
    const MS_PER_TICK: u64 = 10;
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = stat.rsplit_once(") ").context("/proc/self/stat has no name")?;
    let cutime_and_cstime = after_name.split(' ').skip(13).take(2).map(str::parse::<u64>);
    Ok(cutime_and_cstime.sum::<Result<u64, _>>()? * MS_PER_TICK)
}
