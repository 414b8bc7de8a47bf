//! Judges the objects that a cluster has stored, as Kubewarden's audit does: each as a new one, with no user.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use cluster::{Resource, Snapshot};
use harness::chain::Chain;
use harness::lookup::Cluster;
use harness::review::{AdmissionRequest, Operation, UserInfo};
use rayon::iter::Either;
use rayon::prelude::*;
use serde_json::value::RawValue;

use crate::api_server::definitions::Overlay;
use crate::api_server::store::Store;
use crate::error::Error;
use crate::finding::{Effect, Finding};
use crate::kinds::discovery::Kinds;
use crate::live;
use crate::observer::Observer;
use crate::options::ScanOptions;
use crate::results::{Judgement, Report, Request};
use crate::sources::place::Place;

const SERVER_ERROR: u16 = 500;

pub struct Scan<'a> {
    /// The policies that can judge a stored object.
    pub chain: &'a Chain,
    pub advisers: &'a [String],
    pub cluster: &'a Arc<Snapshot>,
    pub options: &'a ScanOptions,
    pub observer: &'a dyn Observer,
}

impl Scan<'_> {
    pub fn run(&self) -> Result<Report, Error> {
        let no_input = Store::new(&[], &Arc::new(Kinds::new("")), Some(self.cluster));
        let lookups: Arc<dyn Cluster> = no_input.view(Overlay::default());
        let mut report = Report::default();
        for resource in self.resources()? {
            self.scan(&resource, &lookups, &mut report);
        }
        let named: HashSet<_> = report.errors.iter().map(|it| it.place.file.clone()).collect();
        report
            .errors
            .extend(live::errors(self.cluster).filter(|it| !named.contains(&it.place.file)));
        Ok(report)
    }

    /// Each at the most stable version that a policy judges.
    fn resources(&self) -> Result<Vec<Resource>, Error> {
        let resources = self.cluster.resources_in(|group| self.chain.names_group(group));
        let mut resources = resources.map_err(|error| Error::Cluster(error.explain()))?;
        let mut seen = HashSet::new();
        resources.retain(|resource| {
            (resource.is_namespaced() || self.options.cluster_scoped)
                && self.chain.covers(&resource.version_resource(), Operation::Create)
                && seen.insert((resource.kind().group, resource.plural().to_owned()))
        });
        Ok(resources)
    }

    fn scan(&self, resource: &Resource, lookups: &Arc<dyn Cluster>, report: &mut Report) {
        let place = Place { file: resource.name(), line: None };
        let mut count = 0;
        let listed = self.cluster.each_page(resource, self.options.namespace.as_deref(), |page| {
            count += page.items().len();
            self.observer.reading(resource.plural(), count + page.remaining());
            let (results, errors): (Vec<_>, Vec<_>) =
                page.items().par_iter().partition_map(|item| {
                    let judged = self.judge(item, resource, &place, lookups);
                    self.observer.advance();
                    judged.map_or_else(|cause| Either::Right(place.error(cause)), Either::Left)
                });
            report.results.extend(results);
            report.errors.extend(errors);
        });
        if let Err(error) = listed {
            report.errors.push(place.error(format_args!("not scanned: {}", error.explain())));
        }
    }

    fn judge(
        &self,
        item: &RawValue,
        resource: &Resource,
        place: &Place,
        lookups: &Arc<dyn Cluster>,
    ) -> Result<Judgement> {
        let object = resource.read_item(item);
        let nobody = UserInfo::default();
        let request =
            AdmissionRequest::new(resource.kind(), Operation::Create, nobody, Some(&object), None)?;
        let request = AdmissionRequest { resource: resource.version_resource(), ..request };
        let mut judged = Request::new(&request, self.chain.validate(&request, lookups)?);
        judged.findings.iter_mut().for_each(|finding| self.as_if_protecting(finding));
        let written = request.object.filter(|_| self.options.keep_objects);
        Ok(Judgement::new(place.clone(), judged, written.map(|object| object.get().into())))
    }

    /// A scan tells what protect mode would refuse. Only an advisory policy is meant to stay in monitor mode.
    fn as_if_protecting(&self, finding: &mut Finding) {
        let is_advisers = finding.policy.as_ref().is_some_and(|it| self.advisers.contains(it));
        if let (true, true, Effect::Deny { code, message }) =
            (finding.monitor, is_advisers, &finding.effect)
        {
            let lead = if *code >= SERVER_ERROR { "it could not judge: " } else { "" };
            finding.effect = Effect::Warn { message: format!("{lead}{message}") };
        }
        finding.monitor = false;
    }
}
