//! Logs each lookup that fails. An advisory policy is silent then, so nothing else would show it.

use std::sync::Arc;

use harness::lookup::{Cluster, ListQuery, LookupError, Query, SubjectAccessReview};
use serde_json::Value;
use tracing::warn;

pub struct LoggedLookups {
    pub policy: String,
    pub cluster: Arc<dyn Cluster>,
}

impl LoggedLookups {
    fn logged<T>(&self, kind: &str, answer: Result<T, LookupError>) -> Result<T, LookupError> {
        if let Err(LookupError::Failed(cause)) = &answer {
            warn!(policy = self.policy, kind, "a lookup failed: {cause}");
        }
        answer
    }
}

impl Cluster for LoggedLookups {
    fn get(&self, query: &Query) -> Result<Value, LookupError> {
        self.logged(&query.kind, self.cluster.get(query))
    }

    fn get_cached(&self, query: &Query) -> Result<Arc<Value>, LookupError> {
        self.logged(&query.kind, self.cluster.get_cached(query))
    }

    fn allows(&self, review: &SubjectAccessReview) -> Result<bool, LookupError> {
        self.logged("SubjectAccessReview", self.cluster.allows(review))
    }

    fn list(&self, query: &ListQuery) -> Result<Vec<Arc<Value>>, LookupError> {
        self.logged(&query.kind, self.cluster.list(query))
    }
}
