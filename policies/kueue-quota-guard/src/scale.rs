//! `kubectl scale statefulset`, which Kueue's webhooks never see. A Scale has no template, so this takes a lookup.

use shared::json::{Json, Text, keep};
use shared::kueue::kinds::Kind;
use shared::policy::lookup::Lookup;
use shared::{Change, Denial, Request};

use crate::serving;
use crate::settings::QuotaGuard;
use crate::workload::Workload;

pub fn is_scale(request: &Request<'_>) -> bool {
    request.sub_resource == "scale" && request.is_for("autoscaling", "Scale")
}

/// The StatefulSet and its fault, if it has one.
pub fn fault<'s>(
    request: &Request<'_>,
    settings: &'s QuotaGuard,
) -> Result<Option<(Workload<'s, 'static>, String)>, Denial> {
    let Change::Update { old, new } = request.change::<Json<'_>>()? else { return Ok(None) };
    let Some(fault) = serving::growth(old, new, 0)? else { return Ok(None) };
    let framework = Kind::StatefulSet.framework();
    let name: Text<'_> = new.at(&["metadata", "name"])?.read()?;
    let lookup = Lookup {
        api_version: framework.api_version,
        kind: framework.kind,
        namespace: Some(&request.namespace),
        name: &name,
        fields: &["spec.template"],
        may_be_stale: false,
    };
    let Some(stored) = lookup.get(|object| keep(object.written().to_vec()))?.found() else {
        return Ok(None);
    };
    let set = Workload::of_kind(stored, framework.kind, Some(Kind::StatefulSet), None, settings)?;
    Ok((set.is_queued() || set.parent().is_some()).then_some((set, fault)))
}
