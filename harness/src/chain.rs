//! Policies called as the API server calls webhooks: mutators one by one in name order, then all validators.

use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::{Result, anyhow};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::lookup::{Cluster, Query};
use crate::metadata::Rule;
use crate::registration::{FailurePolicy, Registration};
use crate::review::{AdmissionRequest, Answer, Decision, GroupVersionResource, Operation};
use crate::{Mode, Policy};

/// A registered policy, compiled when the first request matches it.
pub struct Link {
    id: String,
    registration: Registration,
    start: Box<dyn Fn() -> Result<Policy> + Send + Sync>,
    policy: OnceLock<Result<Policy, String>>,
}

/// Match conditions are not evaluated: they count as true.
///
/// Calls may come from many threads, but not from rayon's global pool, which compiles the modules.
pub struct Chain {
    links: Vec<Link>,
}

/// What one policy made of a request. In monitor mode, what it would have made of it.
#[derive(Debug)]
pub struct Ruling {
    pub policy: String,
    pub mode: Mode,
    pub answer: Answer,
    /// With a patch, the object before and after it.
    pub rewrite: Option<(Value, Value)>,
}

impl Ruling {
    pub fn refuses(&self) -> bool {
        self.mode == Mode::Protect && matches!(self.answer.decision, Decision::Deny(_))
    }

    /// The rewrite, if it takes effect.
    pub fn applied(&self) -> Option<&(Value, Value)> {
        self.rewrite.as_ref().filter(|_| self.mode == Mode::Protect)
    }
}

impl Chain {
    pub fn new(mut links: Vec<Link>) -> Self {
        links.sort_by(|a, b| a.id.cmp(&b.id));
        Self { links }
    }

    /// Compiles every module now, so that each checks its settings.
    pub fn start_all(&self) -> Result<()> {
        self.links.iter().try_for_each(|link| link.policy().map(drop))
    }

    /// Loading the modules is most of the time for one manifest. A failure is kept, and shows when the policy is called.
    fn start_side_by_side(&self, request: &AdmissionRequest) {
        let unstarted = self.links.iter().filter(|link| link.policy.get().is_none());
        let needed = unstarted
            .filter(|link| link.registration.rules.iter().any(|rule| covers(rule, request)));
        thread::scope(|scope| {
            for link in needed {
                scope.spawn(|| link.policy().is_ok());
            }
        });
    }

    /// Patches the request's object, and stops at the first refusal.
    pub fn mutate(
        &self,
        request: &mut AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Vec<Ruling>> {
        self.start_side_by_side(request);
        let mut rulings = Vec::new();
        for link in self.links.iter().filter(|link| link.registration.mutating) {
            let Some(ruling) = link.rule_on(request, cluster)? else { continue };
            if let Some((_, after)) = ruling.applied() {
                request.object = Some(to_raw_value(after)?);
            }
            let refuses = ruling.refuses();
            rulings.push(ruling);
            if refuses {
                break;
            }
        }
        Ok(rulings)
    }

    /// Every validator's ruling, where the API server would report only one refusal.
    pub fn validate(
        &self,
        request: &AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Vec<Ruling>> {
        let validators = self.links.iter().filter(|link| !link.registration.mutating);
        validators.filter_map(|link| link.rule_on(request, cluster).transpose()).collect()
    }

    /// Whether a policy is registered for this operation on the resource, whatever its selectors say.
    pub fn covers(&self, resource: &GroupVersionResource, operation: Operation) -> bool {
        self.rules().any(|rule| {
            rule.api_versions.iter().any(|version| fits(version, &resource.version))
                && names(rule, resource, "", operation)
        })
    }

    /// Whether a policy is registered for anything of this API group.
    pub fn names_group(&self, group: &str) -> bool {
        self.rules().flat_map(|rule| &rule.api_groups).any(|pattern| fits(pattern, group))
    }

    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.links.iter().flat_map(|link| &link.registration.rules)
    }

    /// The policies that an API server would call after converting the object to another version.
    pub fn needing_conversion(&self, request: &AdmissionRequest) -> Vec<&str> {
        let needs_it = |link: &&Link| {
            let Registration { rules, match_policy, .. } = &link.registration;
            match_policy.as_deref() != Some("Exact")
                && rules.iter().any(|rule| covers_some_version(rule, request))
                && !rules.iter().any(|rule| covers(rule, request))
        };
        self.links.iter().filter(needs_it).map(|link| &*link.id).collect()
    }
}

impl Link {
    pub fn new(
        id: String,
        registration: Registration,
        start: impl Fn() -> Result<Policy> + Send + Sync + 'static,
    ) -> Self {
        Self { id, registration, start: Box::new(start), policy: OnceLock::new() }
    }

    fn policy(&self) -> Result<&Policy> {
        let policy = self.policy.get_or_init(|| {
            // Compiling on a rayon worker would let it pick up another request meanwhile, which
            // would then wait for this very lock.
            let started = thread::scope(|scope| scope.spawn(&self.start).join());
            let started = started.map_err(|_| format!("policy {}: compiling failed", self.id))?;
            started.map_err(|error| format!("{error:#}"))
        });
        policy.as_ref().map_err(|cause| anyhow!("{cause}"))
    }

    /// `None` if the request is not this policy's.
    fn rule_on(
        &self,
        request: &AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Option<Ruling>> {
        if !self.matches(request, &**cluster)? {
            return Ok(None);
        }
        let policy = self.policy()?;
        let (mode, answer) = match policy.evaluate(request, cluster.clone()) {
            Ok(answer) if policy.config.mode == Mode::Monitor => (Mode::Monitor, answer),
            Ok(answer) => match policy.enforce(answer) {
                Answer { decision: Decision::Patch(_), .. } if !self.registration.mutating => {
                    (Mode::Protect, self.failed_call("a validating policy returned a patch"))
                }
                answer => (Mode::Protect, answer),
            },
            Err(error) => (Mode::Protect, self.failed_call(&format!("{error:#}"))),
        };
        let rewrite = match (&answer.decision, &request.object) {
            (Decision::Patch(patch), Some(object)) => {
                let before = parse(object)?;
                let mut after = before.clone();
                json_patch::patch(&mut after, patch)?;
                Some((before, after))
            }
            _ => None,
        };
        Ok(Some(Ruling { policy: self.id.clone(), mode, answer, rewrite }))
    }

    fn failed_call(&self, cause: &str) -> Answer {
        let denial = Answer::denial(Some(500), format!("the call failed: {cause}"));
        match self.registration.failure_policy {
            FailurePolicy::Fail => denial,
            FailurePolicy::Ignore => {
                let warnings = vec![format!("the call failed, which is ignored: {cause}")];
                Answer { decision: Decision::Allow, warnings, ..denial }
            }
        }
    }

    fn matches(&self, request: &AdmissionRequest, cluster: &dyn Cluster) -> Result<bool> {
        Ok(self.registration.rules.iter().any(|rule| covers(rule, request))
            && self.selects_namespace(request, cluster)?
            && self.selects_object(request)?)
    }

    fn selects_namespace(&self, request: &AdmissionRequest, cluster: &dyn Cluster) -> Result<bool> {
        let selector = &self.registration.namespace_selector;
        if selector.is_empty() {
            return Ok(true);
        }
        if is_for_namespace(request)
            && let Some(namespace) = request.object.as_ref().or(request.old_object.as_ref())
        {
            return Ok(selector.matches(&parse(namespace)?));
        }
        let Some(name) = namespace_of(request) else { return Ok(true) };
        let query = Query {
            api_version: "v1".to_owned(),
            kind: "Namespace".to_owned(),
            name: name.to_owned(),
            namespace: None,
        };
        let namespace = cluster.get_cached(&query);
        let namespace = namespace.map_err(|error| anyhow!("namespace {name}: {error:?}"))?;
        Ok(selector.matches(&namespace))
    }

    fn selects_object(&self, request: &AdmissionRequest) -> Result<bool> {
        let selector = &self.registration.object_selector;
        if selector.is_empty() {
            return Ok(true);
        }
        for object in request.object.iter().chain(&request.old_object) {
            let object = parse(object)?;
            // The options of `pods/exec` and the like cannot have labels, and match no selector.
            if object.get("metadata").is_some() && selector.matches(&object) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn parse(object: &RawValue) -> Result<Value> {
    Ok(serde_json::from_str(object.get())?)
}

fn is_for_namespace(request: &AdmissionRequest) -> bool {
    request.resource.group.is_empty() && request.resource.resource == "namespaces"
}

/// `None` for a cluster-scoped object. A request for a Namespace carries that Namespace's name.
fn namespace_of(request: &AdmissionRequest) -> Option<&str> {
    request.namespace.as_deref().filter(|name| !name.is_empty() && !is_for_namespace(request))
}

fn fits(pattern: &str, name: &str) -> bool {
    pattern == "*" || pattern == name
}

fn covers(rule: &Rule, request: &AdmissionRequest) -> bool {
    rule.api_versions.iter().any(|version| fits(version, &request.resource.version))
        && covers_some_version(rule, request)
}

fn covers_some_version(rule: &Rule, request: &AdmissionRequest) -> bool {
    let subresource = request.sub_resource.as_deref().unwrap_or_default();
    let scope = if namespace_of(request).is_some() { "Namespaced" } else { "Cluster" };
    names(rule, &request.resource, subresource, request.operation)
        && rule.scope.iter().all(|wanted| fits(wanted, scope))
}

fn names(
    rule: &Rule,
    resource: &GroupVersionResource,
    subresource: &str,
    operation: Operation,
) -> bool {
    let names_resource = |pattern: &String| {
        let (whole, part) = pattern.split_once('/').unwrap_or((pattern, ""));
        fits(whole, &resource.resource) && fits(part, subresource)
    };
    // No webhook sees the objects that configure admission, so that a broken one can be removed.
    resource.group != "admissionregistration.k8s.io"
        && rule.api_groups.iter().any(|group| fits(group, &resource.group))
        && rule.resources.iter().any(names_resource)
        && rule.operations.iter().any(|listed| fits(listed, operation.as_str()))
}
