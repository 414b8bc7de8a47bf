//! The stages of one write: defaults, mutators, what the server generates, and validators.

use std::sync::Arc;

use anyhow::{Context, Result};
use harness::chain::{Chain, Ruling};
use harness::lookup::Cluster;
use harness::review::{AdmissionRequest, GroupVersionKind, Operation, UserInfo};
use serde_json::Value;
use serde_json::value::to_raw_value;

use super::defaults::{apply_defaults, complete, drop_server_fields, generate_job_selector};
use crate::kinds::discovery::Kinds;
use crate::kinds::workload::Workload;
use crate::results::Request;

pub struct ApiServer<'a> {
    pub chain: &'a Chain,
    pub kinds: &'a Kinds,
}

impl ApiServer<'_> {
    /// A CREATE or, given `old`, an UPDATE. If it is allowed, also the object that is stored.
    pub fn write(
        &self,
        object: Value,
        old: Option<&Value>,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<(Request, Option<Value>)> {
        let mut request = self.request(object, old, user)?;
        let rulings = self.chain.mutate(&mut request, cluster)?;
        let mut object = object_of(&request)?;
        if old.is_none() && !rulings.iter().any(Ruling::refuses) {
            let name = complete(&mut object);
            if Workload::of(&request.kind) == Some(Workload::Job) {
                generate_job_selector(&mut object, &name);
            }
            request.name = Some(name);
            request.object = Some(to_raw_value(&object)?);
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
        object: Value,
        user: &UserInfo,
        cluster: &Arc<dyn Cluster>,
    ) -> Result<Value> {
        let mut request = self.request(object, None, user)?;
        self.chain.mutate(&mut request, cluster)?;
        let mut object = object_of(&request)?;
        complete(&mut object);
        Ok(object)
    }

    fn request(
        &self,
        mut object: Value,
        old: Option<&Value>,
        user: &UserInfo,
    ) -> Result<AdmissionRequest> {
        let kind = GroupVersionKind::of(&object).context("the object has no kind")?;
        apply_defaults(&mut object, &kind);
        let mut old = old.cloned();
        let operation = if let Some(old) = &mut old {
            apply_defaults(old, &kind);
            Operation::Update
        } else {
            drop_server_fields(&mut object);
            Operation::Create
        };
        let resource = self.kinds.resource(&kind);
        let request =
            AdmissionRequest::new(kind, operation, user.clone(), Some(&object), old.as_ref())?;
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
            result.remark(format!("not checked by {unasked}: no rule names the version {version}"));
        }
        Ok(result)
    }
}

fn object_of(request: &AdmissionRequest) -> Result<Value> {
    Ok(serde_json::from_str(request.object.as_ref().map_or("null", |raw| raw.get()))?)
}
