//! The built-in modules, compiled and with their cases loaded.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use batchwarden_harness::cases::{self, Case, Outcome};
use batchwarden_harness::lookup::Offline;
use batchwarden_harness::metadata::Metadata;
use batchwarden_harness::review::AdmissionRequest;
use batchwarden_harness::{Module, Policy, PolicyConfig, Runtime, builtin};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub static BUILT: LazyLock<Vec<Built>> = LazyLock::new(|| {
    let build = |builtin: &builtin::Builtin| Built {
        id: builtin.id,
        module: RUNTIME.compile(&builtin.wasm().unwrap()).unwrap(),
        metadata: builtin.metadata().unwrap(),
        cases: cases::load_folder(&policies_folder().join(builtin.id)).unwrap(),
    };
    builtin::ALL.iter().map(build).collect()
});

pub struct Built {
    pub id: &'static str,
    pub module: Module,
    pub metadata: Metadata,
    pub cases: Vec<Case>,
}

impl Built {
    pub fn named(id: &str) -> &'static Self {
        BUILT.iter().find(|built| built.id == id).unwrap()
    }

    /// No settings, and the permissions that the metadata asks for.
    pub fn config(&self) -> PolicyConfig {
        PolicyConfig::requested_by(&self.metadata)
    }

    pub fn policy(&self, settings: Value) -> Policy {
        let settings = serde_json::from_value(settings).unwrap();
        let config = PolicyConfig { settings, ..self.config() };
        Policy::load(self.id, self.module.clone(), config).unwrap()
    }
}

pub fn policies_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies")
}

/// The policy's own verdict, in an empty cluster.
pub fn judge(policy: &Policy, request: &AdmissionRequest) -> Outcome {
    policy.evaluate(request, Arc::new(Offline::default())).unwrap().into()
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or a different search.
pub fn runner(cases: u32) -> TestRunner {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    TestRunner::new(config)
}
