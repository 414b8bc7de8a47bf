//! The stages of one write: defaults, mutators, what the server generates, and validators.

use std::sync::Arc;

use anyhow::{Context, Result};
use harness::chain::{Chain, Ruling};
use harness::lookup::Cluster;
use harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde_json::Value;
use serde_json::value::to_raw_value;

use super::defaults::{apply_defaults, complete, drop_server_fields, generate_job_selector};
use super::inspection::Inspection;
use crate::kinds::discovery::Kinds;
use crate::kinds::workload::Workload;
use crate::results::Request;

pub struct ApiServer<'a> {
    pub chain: &'a Chain,
    pub kinds: &'a Kinds,
}

impl ApiServer<'_> {
    /// A CREATE or, given `old`, an UPDATE. If the policies allow it, also the object that is stored.
    ///
    /// What a controller makes gets no `inspection`, since its template has had one.
    pub fn write(
        &self,
        mut object: Value,
        old: Option<&Value>,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
        inspection: Option<&mut Inspection<'_>>,
    ) -> Result<(Request, Option<Value>)> {
        let mut old = old.cloned();
        if let Some(inspection) = &inspection {
            [&mut object].into_iter().chain(&mut old).for_each(|it| inspection.fill_in(it));
        }
        let mut request = self.request(&mut object, old.as_mut(), user)?;
        if inspection.as_ref().is_some_and(|inspection| inspection.ends_early()) {
            return Ok((Request::new(&request, Vec::new()), None));
        }
        let rulings = self.mutate(&mut request, &mut object, cluster)?;
        if !rulings.iter().any(Ruling::refuses) {
            let name = old.is_none().then(|| complete(&mut object));
            if let Some(inspection) = inspection {
                inspection.validate(&object, old.as_ref(), &request, &**cluster);
            }
            if let Some(name) = name {
                if Workload::of(&request.kind) == Some(Workload::Job) {
                    generate_job_selector(&mut object, &name);
                }
                request.name = Some(name);
                request.object = Some(to_raw_value(&object)?);
            }
        }
        let result = self.validate(&request, rulings, cluster)?;
        let stored = result.is_allowed().then_some(object);
        Ok((result, stored))
    }

    /// A request that an API server has already built.
    pub fn replay(
        &self,
        mut request: AdmissionRequest,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Request> {
        let rulings = self.chain.mutate(&mut request, cluster)?;
        self.validate(&request, rulings, cluster)
    }

    /// The object that a cluster holds, given that its CREATE was admitted.
    pub fn assume_created(
        &self,
        mut object: Value,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Value> {
        let mut request = self.request(&mut object, None, user)?;
        self.mutate(&mut request, &mut object, cluster)?;
        complete(&mut object);
        Ok(object)
    }

    /// Changes both the request and its parsed `object`.
    fn mutate(
        &self,
        request: &mut AdmissionRequest,
        object: &mut Value,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Vec<Ruling>> {
        let mut rulings = self.chain.mutate(request, cluster)?;
        let applied = rulings.iter_mut().rfind(|ruling| ruling.applied().is_some());
        if let Some((_, after)) = applied.and_then(|ruling| ruling.rewrite.as_mut()) {
            *object = after.take();
        }
        Ok(rulings)
    }

    /// Gives the objects their defaults.
    fn request(
        &self,
        object: &mut Value,
        mut old: Option<&mut Value>,
        user: &UserInfo,
    ) -> Result<AdmissionRequest> {
        let kind = GroupVersionKind::of(object).context("the object has no kind")?;
        apply_defaults(object, &kind);
        let operation = if let Some(old) = &mut old {
            apply_defaults(old, &kind);
            Operation::Update
        } else {
            drop_server_fields(object);
            Operation::Create
        };
        let resource = self.kinds.resource(&kind);
        let request =
            AdmissionRequest::new(kind, operation, user.clone(), Some(object), old.as_deref())?;
        Ok(AdmissionRequest { request_resource: Some(resource.clone()), resource, ..request })
    }

    /// `rulings` are the mutators'. After a refusal among them, no validator is called.
    fn validate(
        &self,
        request: &AdmissionRequest,
        mut rulings: Vec<Ruling>,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Request> {
        if !rulings.iter().any(Ruling::refuses) {
            rulings.extend(self.chain.validate(request, cluster)?);
        }
        let mut result = Request::new(request, rulings);
        let unasked = self.chain.needing_conversion(request).join(", ");
        if !unasked.is_empty() {
            let version = request.kind.api_version();
            result.caveat(format!("not checked by {unasked}: no rule names the version {version}"));
        }
        Ok(result)
    }
}
