//! One run: reads the input, and judges its entries side by side.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use harness::chain::{Chain, Link};
use harness::declared::{Declared, JobKind};
use harness::job_kinds::JobKinds;
use harness::metadata::annotation;
use harness::registration::OWN_CONDITION;
use harness::{MAX_CONCURRENT_CALLS, PolicySpec, Runtime};
use rayon::iter::Either;
use rayon::prelude::*;

use crate::api_server::pairing::Earlier;
use crate::api_server::stages::ApiServer;
use crate::api_server::store::Store;
use crate::error::Error;
use crate::judge::Judge;
use crate::kinds::discovery::Kinds;
use crate::observer::{Observer, Silent};
use crate::options::{Options, Paths};
use crate::results::Report;
use crate::sources::files::{self, STDIN};
use crate::sources::input::Input;

/// A set of policies, ready to judge. A module is compiled when the first request matches it.
pub struct Checker {
    chain: Chain,
    job_kinds: Vec<JobKind>,
    /// The ids of the advisory policies.
    advisers: Vec<String>,
}

impl Checker {
    /// With the built-in policies that tell what a cluster with Kueue and Grove would do, on every kind.
    pub fn with_default_policies() -> Result<Self, Error> {
        let mut policies = PolicySpec::set_for_check().map_err(Error::policy)?;
        for policy in &mut policies {
            policy.turn_on(&JobKinds::all()).map_err(Error::policy)?;
        }
        Self::new(policies, &Silent)
    }

    /// With these policies.
    pub fn new(policies: Vec<PolicySpec>, observer: &dyn Observer) -> Result<Self, Error> {
        let runtime = Runtime::new().map_err(Error::policy)?;
        let (mut links, mut job_kinds, mut advisers) = (Vec::new(), Vec::new(), Vec::new());
        for policy in policies {
            let conditions = &policy.registration.match_conditions;
            if conditions.iter().any(|condition| condition.name != OWN_CONDITION) {
                observer.warn(&format!(
                    "policy {}: matchConditions are not evaluated here, so it may judge what a cluster would not send it",
                    policy.id
                ));
            }
            job_kinds.extend(Declared::by(&policy.metadata).map_err(Error::policy)?.job_kinds);
            if policy.metadata.is_set(annotation::ADVISORY) {
                advisers.push(policy.id.clone());
            }
            let (id, registration) = (policy.id.clone(), policy.registration.clone());
            let runtime = runtime.clone();
            links.push(Link::new(id, registration, move || policy.start(&runtime)));
        }
        Ok(Self { chain: Chain::new(links), job_kinds, advisers })
    }

    /// Compiles every module now, so that bad settings show even if no manifest is theirs.
    pub fn check_settings(&self) -> Result<(), Error> {
        self.chain.start_all().map_err(Error::policy)
    }

    /// Judges `paths.new`, on a thread for each core.
    pub fn run(
        &self,
        paths: &Paths,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        let all = paths.new.iter().chain(&paths.old).chain(&paths.context);
        if all.filter(|path| *path == Path::new(STDIN)).count() > 1 {
            return Err(Error::StdinTwice);
        }
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.min(MAX_CONCURRENT_CALLS));
        let pool = pool.build().map_err(|error| Error::Threads(error.into()))?;
        pool.install(|| Ok(self.judge(read(paths, observer)?, options, observer)))
    }

    fn judge(&self, inputs: Inputs, options: &Options, observer: &dyn Observer) -> Report {
        let Inputs { new, old, context } = inputs;
        let before = || context.manifests().chain(old.manifests());
        let after = || before().chain(new.manifests());
        let kinds = Arc::new(Kinds::new(after(), &options.namespace));
        let judge = Judge {
            server: ApiServer { chain: &self.chain, kinds: &kinds },
            cluster: Arc::new(Store::new(after(), &kinds)),
            earlier: Earlier::new(old.manifests(), &kinds, Arc::new(Store::new(before(), &kinds))),
            job_kinds: &self.job_kinds,
            advisers: &self.advisers,
            options,
        };

        observer.start(new.entries.len());
        let (results, unjudged): (Vec<_>, Vec<_>) = new.entries.par_iter().partition_map(|entry| {
            let judged = judge.judge(entry);
            observer.advance();
            judged.map_or_else(Either::Right, Either::Left)
        });
        let errors = [context.errors, old.errors, new.errors, unjudged].concat();
        Report { results, errors, skipped: new.skipped }
    }
}

struct Inputs {
    new: Input,
    old: Input,
    context: Input,
}

fn read(paths: &Paths, observer: &dyn Observer) -> Result<Inputs, Error> {
    let [new, old, context] =
        [&paths.new, &paths.old, &paths.context].map(|paths| Input::read(paths, observer));
    if new.entries.is_empty() && new.errors.is_empty() {
        return Err(Error::NoObjects(paths.new.iter().map(|path| files::label(path)).collect()));
    }
    if !paths.old.is_empty() && old.entries.is_empty() {
        observer.warn("--old holds no object, so all are judged as new");
    }
    for path in new.empty.iter().chain(&context.empty) {
        observer.warn(&format!("{path} holds no Kubernetes object"));
    }
    Ok(Inputs { new, old, context })
}
