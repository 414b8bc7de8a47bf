//! The lookups of one call.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cluster::LiveCluster;
use harness::lookup::{Cluster, ListQuery, LookupError, NoCluster, Query, SubjectAccessReview};
use serde_json::Value;

pub struct CallLookups {
    live: Option<Arc<LiveCluster>>,
    /// Any answer from after this is fresh enough for the call.
    arrived: Instant,
    failure: OnceLock<Failure>,
}

pub struct Failure {
    pub kind: String,
    pub cause: String,
}

impl CallLookups {
    pub fn new(live: Option<Arc<LiveCluster>>, arrived: Instant) -> Self {
        Self { live, arrived, failure: OnceLock::new() }
    }

    /// Of the first lookup that failed. An advisory policy is silent then, so nothing else would show it.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.get()
    }

    fn cluster(&self) -> &dyn Cluster {
        self.live.as_deref().map_or(&NoCluster, |live| live)
    }

    fn noted<T>(&self, kind: &str, answer: Result<T, LookupError>) -> Result<T, LookupError> {
        if let Err(LookupError::Failed(cause)) = &answer {
            self.failure.get_or_init(|| Failure { kind: kind.to_owned(), cause: cause.clone() });
        }
        answer
    }
}

impl Cluster for CallLookups {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        let answer = match &self.live {
            Some(live) => live.get_since(query, self.arrived),
            None => NoCluster.get(query),
        };
        self.noted(&query.kind, answer)
    }

    fn get_cached(&self, query: &Query) -> Result<Arc<Value>, LookupError> {
        self.noted(&query.kind, self.cluster().get_cached(query))
    }

    fn allows(&self, review: &SubjectAccessReview) -> Result<bool, LookupError> {
        self.noted("SubjectAccessReview", self.cluster().allows(review))
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        self.noted(&query.kind, self.cluster().list(query))
    }
}
