//! The lookups of the advisory policies. Any that fails makes them say nothing.

use crate::json::{Json, Malformed, Text, keep};
use crate::kube::text::Quoted;
use crate::kueue::cluster::API_VERSIONS;
use crate::policy::access;
use crate::policy::lookup::{Answer, List, Lookup};
use crate::{Denial, Request};

/// A kind that is looked up.
pub struct Source {
    /// In order of preference.
    pub api_versions: &'static [&'static str],
    /// Such as `LocalQueue`.
    pub kind: &'static str,
    /// The plural, such as `localqueues`.
    pub resource: &'static str,
    /// What is read of it, beside `metadata`.
    pub fields: &'static [&'static str],
    /// Whether its objects lie in namespaces.
    pub is_namespaced: bool,
}

impl Source {
    const fn kueue(
        kind: &'static str,
        resource: &'static str,
        fields: &'static [&'static str],
    ) -> Self {
        Self { api_versions: &API_VERSIONS, kind, resource, fields, is_namespaced: false }
    }

    fn group(&self) -> &'static str {
        let qualified = self.api_versions.first().and_then(|version| version.split_once('/'));
        qualified.map_or("", |(group, _)| group)
    }
}

const NAME_ONLY: &[&str] = &["metadata.name"];

#[expect(missing_docs, reason = "each is named after its kind")]
pub mod sources {
    use super::{NAME_ONLY, Source};

    pub const ADMISSION_CHECK: Source =
        Source::kueue("AdmissionCheck", "admissionchecks", &["spec", "status.conditions"]);
    pub const CLUSTER_QUEUE: Source = Source::kueue("ClusterQueue", "clusterqueues", &["spec"]);
    pub const COHORT: Source = Source::kueue("Cohort", "cohorts", &["spec"]);
    pub const LOCAL_QUEUE: Source =
        Source { is_namespaced: true, ..Source::kueue("LocalQueue", "localqueues", &["spec"]) };
    pub const RESOURCE_FLAVOR: Source =
        Source::kueue("ResourceFlavor", "resourceflavors", &["spec"]);
    pub const TOPOLOGY: Source = Source::kueue("Topology", "topologies", &["spec"]);
    pub const WORKLOAD_PRIORITY_CLASS: Source =
        Source::kueue("WorkloadPriorityClass", "workloadpriorityclasses", NAME_ONLY);

    pub const LIMIT_RANGE: Source = Source {
        api_versions: &["v1"],
        kind: "LimitRange",
        resource: "limitranges",
        fields: &["spec"],
        is_namespaced: true,
    };
    pub const NAMESPACE: Source = Source {
        api_versions: &["v1"],
        kind: "Namespace",
        resource: "namespaces",
        fields: NAME_ONLY,
        is_namespaced: false,
    };
    pub const PRIORITY_CLASS: Source = Source {
        api_versions: &["scheduling.k8s.io/v1"],
        kind: "PriorityClass",
        resource: "priorityclasses",
        ..NAMESPACE
    };
    pub const RUNTIME_CLASS: Source = Source {
        api_versions: &["node.k8s.io/v1"],
        kind: "RuntimeClass",
        resource: "runtimeclasses",
        fields: &["overhead", "scheduling"],
        is_namespaced: false,
    };
}

/// A longer name is no slip of the finger, and would take long to compare.
const MAX_COMPARED_LENGTH: usize = 63;

/// Reads the cluster for one request.
#[derive(Clone, Copy)]
pub struct Reader<'r> {
    request: &'r Request<'r>,
    /// The request's namespace.
    pub namespace: &'r str,
    /// See [`Request::partial_cluster`].
    pub is_partial: bool,
    /// Whether it may take time: to list a kind, or to ask the API server for what a cache may have wrong.
    pub is_thorough: bool,
}

impl<'r> Reader<'r> {
    /// What `find` finds. It looks quickly first, and an alarm counts only if a thorough look confirms it.
    pub fn confirm<T>(
        request: &'r Request<'_>,
        find: impl Fn(Self) -> Result<Vec<T>, Denial>,
    ) -> Result<Vec<T>, Denial> {
        let quick = Self::quick(request);
        match find(quick)? {
            nothing if nothing.is_empty() => Ok(nothing),
            _ => find(quick.thorough()),
        }
    }

    /// One that is not thorough.
    pub fn quick(request: &'r Request<'_>) -> Self {
        Self {
            request,
            namespace: &request.namespace,
            is_partial: request.partial_cluster,
            is_thorough: false,
        }
    }

    /// The same, but thorough.
    pub fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    /// Whether a message may name other namespaces, and what they hold.
    pub fn may_name_other_namespaces(&self) -> bool {
        self.request.by_command
    }

    /// Whether a message may tell what the objects of a cluster-scoped kind are. Only a thorough look asks.
    pub fn may_disclose(&self, source: &Source) -> bool {
        self.is_thorough && access::may_list(self.request, source.group(), source.resource)
    }

    /// An object that changes seldom. Only its absence is confirmed, since it may have just been applied.
    pub fn get(&self, source: &Source, name: &str) -> Result<Option<Json<'static>>, Denial> {
        match self.fetch(source, name, true)? {
            None if self.is_thorough => self.fetch(source, name, false),
            cached => Ok(cached),
        }
    }

    /// An object that somebody may have just mended, after reading our warning.
    pub fn get_current(
        &self,
        source: &Source,
        name: &str,
    ) -> Result<Option<Json<'static>>, Denial> {
        self.fetch(source, name, !self.is_thorough)
    }

    /// What `read` takes from each object of a kind, in the request's namespace or in all.
    pub fn list<T>(
        &self,
        source: &Source,
        namespace: Option<&str>,
        read: impl FnMut(Json<'_>) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Denial> {
        list_at_any_version(
            source,
            List { namespace, fields: source.fields, ..List::default() },
            read,
        )
    }

    /// The namespace and the name of each object of a kind.
    pub fn names(&self, source: &Source) -> Result<Vec<(String, String)>, Denial> {
        self.list(&Source { fields: NAME_ONLY, ..*source }, None, |object| {
            let [namespace, name] = object.get("metadata")?.pick(["namespace", "name"])?;
            Ok((namespace.read::<Text<'_>>()?.into_owned(), name.read::<Text<'_>>()?.into_owned()))
        })
    }

    /// Whether Kueue is in use. If not, a missing object is no news.
    pub fn has_cluster_queues(&self) -> Result<bool, Denial> {
        let any = List { fields: NAME_ONLY, limit: Some(1), ..List::default() };
        Ok(!self.is_thorough
            || !list_at_any_version(&sources::CLUSTER_QUEUE, any, |_| Ok(()))?.is_empty())
    }

    /// What is said of an object that was not found.
    pub fn is_missing(&self) -> &'static str {
        if self.is_partial { "is not among the objects given" } else { "does not exist" }
    }

    /// Such as `ResourceFlavor "a10o", which does not exist; did you mean "a100"?`
    pub fn describe_missing(&self, source: &Source, name: &str) -> String {
        let known = match self.may_disclose(source) {
            true => self.names(source).unwrap_or_default(),
            false => Vec::new(),
        };
        let advice = match nearest(name, known.iter().map(|(_, name)| name.as_str())) {
            Some(meant) => format!("did you mean {}?", Quoted(meant)),
            None => "create it, or name another".to_owned(),
        };
        format!("{} {}, which {}; {advice}", source.kind, Quoted(name), self.is_missing())
    }

    fn fetch(
        &self,
        source: &Source,
        name: &str,
        may_be_stale: bool,
    ) -> Result<Option<Json<'static>>, Denial> {
        let Source { kind, fields, .. } = *source;
        let namespace = source.is_namespaced.then_some(self.namespace);
        for api_version in source.api_versions {
            let lookup = Lookup { api_version, kind, namespace, name, fields, may_be_stale };
            match lookup.get(|object| keep(object.written().to_vec()))? {
                Answer::NotServed => {}
                answer => return Ok(answer.found()),
            }
        }
        Err(not_served(source))
    }
}

fn list_at_any_version<T>(
    source: &Source,
    list: List<'_>,
    mut read: impl FnMut(Json<'_>) -> Result<T, Malformed>,
) -> Result<Vec<T>, Denial> {
    for api_version in source.api_versions {
        let list = List { api_version, kind: source.kind, ..list };
        if let Answer::Found(objects) = list.get(&mut read)? {
            return Ok(objects);
        }
    }
    Err(not_served(source))
}

/// The one of `known` that `name` is most likely a slip for.
pub fn nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let most_edits = (name.len() / 3).clamp(1, 3);
    let comparable = known.filter(|other| {
        other.len() <= MAX_COMPARED_LENGTH && other.len().abs_diff(name.len()) <= most_edits
    });
    let (edits, meant) =
        comparable.map(|other| (strsim::osa_distance(name, other), other)).min()?;
    (1..=most_edits).contains(&edits).then_some(meant)
}

/// An older Kueue may have the object at a version that is not read here.
fn not_served(source: &Source) -> Denial {
    Denial::undecided(format!("the cluster does not serve {}", source.kind))
}
