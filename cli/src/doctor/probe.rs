//! Whether a policy really decides: a dry run that its embedded module would deny or change, sent to the cluster.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use cluster::Resource;
use harness::lookup::Offline;
use harness::metadata::{Metadata, annotation};
use harness::review::{AdmissionRequest, Decision, GroupVersionKind, Operation, UserInfo};
use harness::yaml::{self, Dialect};
use harness::{Mode, Policy, PolicyConfig, builtin};
use json_patch::PatchOperation;
use k8s_openapi::api::authentication::v1::SelfSubjectReview;
use kube::api::PostParams;
use kube::core::Status;
use kube::{Api, Client};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::advice::Advice;
use super::{Doctor, Health, Installed};

/// An entry of a policy's `probes.yml`. The first that the cluster serves and the module acts on is sent.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Probe {
    /// A setting that lists users. The request impersonates the first.
    #[serde(rename = "as")]
    user_setting: Option<String>,
    object: Value,
    /// For an advisory policy, whose answer depends on the cluster.
    expect: Option<Expectation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    warning: String,
}

enum Chosen {
    Trial(Trial),
    Advice(Advice),
}

/// A dry run, and what the module makes of it.
struct Trial {
    client: Client,
    resource: Resource,
    kind: String,
    object: Value,
    expected: Decision,
}

impl Doctor {
    pub(super) async fn probe(&self, installed: &Installed) -> Result<(Health, String)> {
        let metadata = builtin::find(&installed.module)?.metadata()?;
        let trial = match self.choose_trial(installed, &metadata).await? {
            Some(Chosen::Trial(trial)) => trial,
            Some(Chosen::Advice(advice)) => {
                return advice.verify(&self.target.namespace).await;
            }
            None => {
                let detail = "the cluster serves none of the kinds that it is about";
                return Ok((Health::Warning, detail.to_owned()));
            }
        };
        let Trial { client, resource, kind, object, expected } = trial;
        let answer = resource.create_dry_run(&client, Some(&self.target.namespace), &object).await;
        let acted = match (answer, expected) {
            (Ok(stored), Decision::Patch(patch)) => {
                patch.iter().all(|edit| was_applied(edit, &stored)).then_some("changed")
            }
            (Ok(_), _) => None,
            (Err(cluster::Error::Client(kube::Error::Api(status))), expected) => {
                let is_due = matches!(expected, Decision::Deny(_)) && status.code < 500;
                match refuser(&status) {
                    Some(name) if is_due && name.contains(&installed.name_in_denials) => {
                        Some("refused")
                    }
                    // Validators run side by side, and the quickest is reported.
                    Some(name) if is_due && let Some(project) = upstream_of(name, &metadata) => {
                        let detail =
                            format!("cannot tell, as {project} itself answered first: {name}");
                        return Ok((Health::Warning, detail));
                    }
                    Some(name) if !name.contains(&installed.name_in_denials) => bail!(
                        "not verified: another policy refused its dry-run {kind} first; try -n or --image. {}",
                        status.message
                    ),
                    None if status.code == 403 => {
                        return Err(cluster::Error::from(kube::Error::Api(status)).into());
                    }
                    _ => bail!("its dry-run {kind} failed: {}", status.message),
                }
            }
            (Err(error), _) => return Err(error.into()),
        };
        Ok(match (installed.mode, acted) {
            (Mode::Protect, Some(acted)) => {
                (Health::Ok, format!("it decides: a dry-run {kind} was {acted}"))
            }
            (Mode::Protect, None) => bail!(
                "it does not decide: a dry-run {kind} in namespace {} passed it untouched. Is its webhook registered, its \
                 server up, and the namespace within its selector?",
                self.target.namespace
            ),
            (Mode::Monitor, None) => (
                Health::Monitoring,
                format!("it let a dry-run {kind} pass unchanged, as monitor mode does"),
            ),
            (Mode::Monitor, Some(acted)) => (
                Health::Warning,
                format!("it is in monitor mode, yet a dry-run {kind} was {acted}"),
            ),
        })
    }

    async fn choose_trial(
        &self,
        installed: &Installed,
        metadata: &Metadata,
    ) -> Result<Option<Chosen>> {
        let builtin = builtin::find(&installed.module)?;
        let config = PolicyConfig {
            settings: installed.settings.clone(),
            ..PolicyConfig::requested_by(metadata)
        };
        let policy = Policy::load(builtin.id, self.runtime.compile(&builtin.wasm()?)?, config)?;
        let settings = metadata.effective_settings(&installed.settings)?;
        let probes: Vec<Probe> =
            yaml::from_str(builtin.file("probes.yml").context("it has no probes")?, Dialect::Core)?;

        let mut any_served = false;
        for probe in probes {
            let kind = GroupVersionKind::of(&probe.object).context("a probe has no kind")?;
            let Some(resource) = Resource::discover(&self.client, &kind).await? else {
                continue;
            };
            any_served = true;
            let namespace =
                Some(self.target.namespace.as_str()).filter(|_| resource.is_namespaced());
            let mut object = fill_in(probe.object, &settings, &self.target.image);
            json_patch::merge(
                &mut object,
                &json!({"metadata": {"name": "batchwarden-doctor", "namespace": namespace}}),
            );
            let (client, user) = self
                .identity(probe.user_setting.and_then(|key| settings.get(&key)?.get(0)))
                .await?;
            if let Some(Expectation { warning: expected }) = probe.expect {
                return Ok(Some(Chosen::Advice(Advice {
                    client,
                    resource,
                    kind: kind.kind,
                    object,
                    expected,
                })));
            }
            let request =
                AdmissionRequest::new(kind.clone(), Operation::Create, user, Some(&object), None)?;
            let expected = policy.evaluate(&request, Arc::new(Offline::default()))?.decision;
            if expected != Decision::Allow {
                return Ok(Some(Chosen::Trial(Trial {
                    client,
                    resource,
                    kind: kind.kind,
                    object,
                    expected,
                })));
            }
        }
        if any_served {
            bail!(
                "not verified: with its settings it leaves namespace {} alone; name another with -n",
                self.target.namespace
            );
        }
        Ok(None)
    }

    /// A client that acts as `other`, or else as the caller, and who that is.
    async fn identity(&self, other: Option<&Value>) -> Result<(Client, UserInfo)> {
        if let Some(other) = other {
            let user = UserInfo::deserialize(other)?;
            let mut config = self.config.clone();
            (config.auth_info.impersonate, config.auth_info.impersonate_groups) =
                (user.username.clone(), user.groups.clone());
            return Ok((config.try_into()?, user));
        }
        let reviews = Api::<SelfSubjectReview>::all(self.client.clone());
        let review = reviews.create(&PostParams::default(), &SelfSubjectReview::default()).await;
        let review = review.map_err(cluster::Error::from)?;
        let user = review.status.and_then(|status| status.user_info).unwrap_or_default();
        let user = UserInfo {
            username: user.username,
            uid: user.uid,
            groups: user.groups,
            extra: user.extra,
        };
        Ok((self.client.clone(), user))
    }
}

/// The project whose rules the module repeats, if `webhook` is one of that project's.
fn upstream_of<'a>(webhook: &str, metadata: &'a Metadata) -> Option<&'a str> {
    let suffix = metadata.annotation(annotation::UPSTREAM_WEBHOOKS)?;
    metadata
        .annotation(annotation::UPSTREAM)
        .filter(|_| webhook.trim_end_matches('"').ends_with(suffix))
}

/// Replaces each map key of the form `$setting$` by that setting's text, or its first entry, and each container's image.
fn fill_in(value: Value, settings: &Map<String, Value>, image: &str) -> Value {
    let setting = |key: &str| {
        let setting = settings.get(key.strip_prefix('$')?.strip_suffix('$')?)?;
        // An entry may be a pattern.
        Some(setting.get(0).unwrap_or(setting).as_str()?.replace('*', "probe"))
    };
    let member = |(key, value): (String, Value)| {
        let value = if key == "image" { image.into() } else { fill_in(value, settings, image) };
        (setting(&key).unwrap_or(key), value)
    };
    match value {
        Value::Object(members) => members.into_iter().map(member).collect(),
        Value::Array(items) => {
            items.into_iter().map(|item| fill_in(item, settings, image)).collect()
        }
        scalar => scalar,
    }
}

/// The webhook or native policy that the API server names as having denied a request.
fn refuser(status: &Status) -> Option<&str> {
    let message = &status.message;
    message
        .split_once(" denied the request")
        .or(message.split_once(" denied request"))
        .map(|(refuser, _)| refuser)
}

fn was_applied(edit: &PatchOperation, stored: &Value) -> bool {
    let found = stored.pointer(edit.path().as_str());
    match edit {
        PatchOperation::Add(add) => found.is_some_and(|found| holds(found, &add.value)),
        PatchOperation::Replace(replace) => found.is_some_and(|found| holds(found, &replace.value)),
        _ => found.is_none(),
    }
}

/// Whether `found` has all that is `wanted`. The API server and other mutators may have added more.
fn holds(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (_, Value::Object(wanted)) => wanted
            .iter()
            .all(|(key, wanted)| found.get(key).is_some_and(|found| holds(found, wanted))),
        (Value::Array(found), Value::Array(wanted)) => {
            wanted.iter().all(|wanted| found.iter().any(|found| holds(found, wanted)))
        }
        _ => found == wanted,
    }
}
