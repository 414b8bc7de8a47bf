//! The offline check: reads manifests, plays the API server and the controllers, and reports.

mod api_server;
mod controllers;
mod files;
mod input;
mod judge;
mod kinds;
mod manifest;
mod merge;
mod outcome;
mod pairing;
mod report;
mod store;
pub mod user;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, ensure};
use harness::chain::{Chain, Link};
use harness::registration::OWN_CONDITION;
use harness::review::UserInfo;
use harness::{MAX_CONCURRENT_CALLS, Runtime};
use indicatif::ProgressBar;
use rayon::iter::Either;
use rayon::prelude::*;

use crate::policy_set::PolicySpec;
use crate::terminal;
use api_server::ApiServer;
pub use files::STDIN;
use input::Input;
use judge::Judge;
use kinds::Kinds;
use pairing::Earlier;
pub use report::{Format, Report};
use store::Store;

/// A shorter run ends before a bar could be read.
const OBJECTS_FOR_PROGRESS_BAR: usize = 500;

pub struct Paths {
    pub new: Vec<PathBuf>,
    pub old: Vec<PathBuf>,
    pub context: Vec<PathBuf>,
}

pub struct Options {
    pub user: UserInfo,
    pub old_user: UserInfo,
    pub namespace: String,
    pub expand: bool,
    pub client_side_apply: bool,
    pub format: Format,
}

pub fn chain(specs: Vec<PolicySpec>) -> Result<Chain> {
    let runtime = Runtime::new()?;
    let link = |spec: PolicySpec| {
        let conditions = &spec.registration.match_conditions;
        if conditions.iter().any(|condition| condition.name != OWN_CONDITION) {
            terminal::warn(format_args!(
                "policy {}: matchConditions are not evaluated here, so it may judge what a cluster would not send it",
                spec.id
            ));
        }
        let runtime = runtime.clone();
        Link::new(spec.id.clone(), spec.registration.clone(), move || spec.start(&runtime))
    };
    Ok(Chain::new(specs.into_iter().map(link).collect()))
}

pub fn run(paths: &Paths, chain: &Chain, options: &Options) -> Result<Report> {
    let all = paths.new.iter().chain(&paths.old).chain(&paths.context);
    let from_stdin = all.filter(|path| *path == Path::new(STDIN));
    ensure!(from_stdin.count() <= 1, "standard input can be read only once");

    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_CONCURRENT_CALLS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| read_and_judge(paths, chain, options))
}

fn read_and_judge(paths: &Paths, chain: &Chain, options: &Options) -> Result<Report> {
    let [new, old, context] = [&paths.new, &paths.old, &paths.context].map(|of| Input::read(of));
    ensure!(
        !new.entries.is_empty() || !new.errors.is_empty(),
        "found no Kubernetes object in {}",
        paths.new.iter().map(|path| files::label(path)).collect::<Vec<_>>().join(", ")
    );
    if !paths.old.is_empty() && old.entries.is_empty() {
        terminal::warn("--old holds no object, so all are judged as new");
    }

    for path in new.empty.iter().chain(&context.empty) {
        terminal::warn(format_args!("{path} holds no Kubernetes object"));
    }

    let before = || context.manifests().chain(old.manifests());
    let kinds = Arc::new(Kinds::new(before().chain(new.manifests()), &options.namespace));
    let judge = Judge {
        server: ApiServer { chain, kinds: &kinds },
        cluster: Arc::new(Store::new(before().chain(new.manifests()), &kinds)),
        earlier: Earlier::new(old.manifests(), &kinds, Arc::new(Store::new(before(), &kinds))),
        options,
    };

    let progress = match new.entries.len() {
        ..OBJECTS_FOR_PROGRESS_BAR => ProgressBar::hidden(),
        length => terminal::progress_bar(length),
    };
    let judged = new.entries.par_iter().map(|entry| judge.judge(entry));
    let (results, unjudged): (Vec<_>, Vec<_>) = judged
        .inspect(|_| progress.inc(1))
        .partition_map(|judged| judged.map_or_else(Either::Right, Either::Left));
    progress.finish_and_clear();

    let errors = [context.errors, old.errors, new.errors, unjudged].concat();
    Ok(Report::new(results, errors, new.skipped))
}
