//! A set of policies, and one run with them: over files, or over a cluster.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use cluster::Snapshot;
use harness::chain::{Chain, Link};
use harness::declared::{Declared, JobKind};
use harness::job_kinds::JobKinds;
use harness::metadata::{ResourceType, annotation};
use harness::registration::OWN_CONDITION;
use harness::{MAX_CONCURRENT_CALLS, PolicySpec, Runtime};
use rayon::iter::Either;
use rayon::prelude::*;

use crate::api_server::definitions::Overlay;
use crate::api_server::pairing::Earlier;
use crate::api_server::stages::ApiServer;
use crate::api_server::store::Store;
use crate::error::Error;
use crate::judge::Judge;
use crate::kinds::discovery::Kinds;
use crate::live;
use crate::observer::{Observer, Silent};
use crate::options::{Options, Paths, ScanOptions};
use crate::results::Report;
use crate::scan::Scan;
use crate::schema::Catalog;
use crate::sources::files;
use crate::sources::input::Input;
use crate::sources::skipped::SkipReason;

/// A set of policies, ready to judge. A module is compiled when the first request matches it.
pub struct Checker {
    chain: Chain,
    job_kinds: Vec<JobKind>,
    /// The ids of the advisory policies.
    advisers: Vec<String>,
    /// What the policies may look up.
    lookups: Vec<ResourceType>,
    cluster: Option<Arc<Snapshot>>,
}

impl Checker {
    /// With the built-in policies that tell what a cluster with Kueue and Grove would do, on every kind.
    pub fn with_default_policies() -> Result<Self, Error> {
        let mut policies = PolicySpec::set_for_check().map_err(Error::policy)?;
        for policy in &mut policies {
            policy.turn_on(&JobKinds::default()).map_err(Error::policy)?;
        }
        Self::new(policies, &Silent)
    }

    /// With these policies.
    pub fn new(policies: Vec<PolicySpec>, observer: &dyn Observer) -> Result<Self, Error> {
        let runtime = Runtime::new().map_err(Error::policy)?;
        let (mut links, mut job_kinds, mut advisers, mut lookups) =
            <(Vec<_>, Vec<_>, Vec<_>, Vec<_>)>::default();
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
            lookups.extend_from_slice(&policy.config.grants.context_aware_resources);
            let (id, registration) = (policy.id.clone(), policy.registration.clone());
            let runtime = runtime.clone();
            links.push(Link::new(id, registration, move || policy.start(&runtime)));
        }
        Ok(Self { chain: Chain::new(links), job_kinds, advisers, lookups, cluster: None })
    }

    /// Takes queues, Namespaces, CRDs and the stored versions of objects from a live cluster.
    pub fn reading(self, cluster: Arc<Snapshot>) -> Self {
        Self { cluster: Some(cluster), ..self }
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
        if paths.stdin_count() > 1 {
            return Err(Error::StdinTwice);
        }
        on_each_core(|| Ok(self.judge(read(paths, observer)?, options, observer)))
    }

    /// Judges what `cluster` has stored. Give it only policies for which [`PolicySpec::can_audit`] holds.
    pub fn scan(
        &self,
        cluster: &Arc<Snapshot>,
        options: &ScanOptions,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        cluster.prefetch_kinds(&self.lookups);
        let Self { chain, advisers, .. } = self;
        on_each_core(|| Scan { chain, advisers, cluster, options, observer }.run())
    }

    fn judge(&self, inputs: Inputs, options: &Options, observer: &dyn Observer) -> Report {
        let Inputs { new, old, context } = inputs;
        let (cluster, new_kinds) = (self.cluster.as_ref(), || new.manifests().map(|it| &it.kind));
        let mut kinds = Kinds::new(&options.namespace);
        if let Some(cluster) = cluster {
            cluster.prefetch_kinds(&self.lookups);
            live::discover(new_kinds(), cluster, &mut kinds);
        }
        [&context, &old, &new].into_iter().for_each(|input| kinds.add_crds(input.manifests()));
        let kinds = Arc::new(kinds);
        let server = ApiServer { chain: &self.chain, kinds: &kinds };
        let before = Store::new(&[&context, &old], &kinds, cluster).view(Overlay::default());
        let mut earlier = Earlier::new(old.manifests(), &kinds, before);
        if let Some(cluster) = cluster {
            earlier.read_stored(new.manifests(), &server, cluster);
        }
        let judge = Judge {
            server,
            catalog: Catalog::new(new_kinds(), &kinds),
            store: Store::new(&[&context, &old, &new], &kinds, cluster),
            earlier,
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
        drop(judge);
        let mut errors = [context.errors, old.errors, new.errors, unjudged].concat();
        errors.extend(cluster.into_iter().flat_map(|cluster| live::errors(cluster)));
        Report { results, errors, skipped: new.skipped }
    }
}

/// Not on rayon's global pool, which compiles the modules.
fn on_each_core(run: impl FnOnce() -> Result<Report, Error> + Send) -> Result<Report, Error> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.min(MAX_CONCURRENT_CALLS));
    pool.stack_size(STACK_BYTES).build().map_err(|error| Error::Threads(error.into()))?.install(run)
}

/// The parser of CEL recurses deeply.
const STACK_BYTES: usize = 16 << 20;

struct Inputs {
    new: Input,
    old: Input,
    context: Input,
}

fn read(paths: &Paths, observer: &dyn Observer) -> Result<Inputs, Error> {
    let [new, old, context] =
        [&paths.new, &paths.old, &paths.context].map(|named| Input::read(named, &paths.exclude));
    for skipped in [&new, &old, &context].into_iter().flat_map(|input| &input.skipped) {
        let advice = match skipped.reason {
            SkipReason::HelmTemplates => "check the output of `helm template` instead",
            SkipReason::Template => "it is a template; check what is made from it instead",
            _ => continue,
        };
        observer.warn(&format!("{} is skipped: {advice}", skipped.path));
    }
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
