use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use harness::yaml;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};
use url::Url;

use crate::policy_set::{PolicyArgs, PolicySpec, Pull};
use crate::{Status, installed};

/// Print the webhook configurations that register `serve` with an API server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  batchwarden webhooks --url https://127.0.0.1:3000 --ca-file ca.pem | kubectl apply -f -
  batchwarden webhooks --service batchwarden/batchwarden --inject-ca-from batchwarden/serving-cert")]
#[command(group = clap::ArgGroup::new("address").required(true))]
pub struct Args {
    /// Where the API server reaches `serve`
    #[arg(long, group = "address", value_parser = webhook_url)]
    url: Option<Url>,
    /// The Service in front of `serve`. Its namespace is exempt, so that `serve` can always restart
    #[arg(long, group = "address", value_name = "NAMESPACE/NAME", value_parser = namespaced_name, requires = "ca")]
    service: Option<(String, String)>,
    /// The Service's port
    #[arg(long, default_value_t = 443, conflicts_with = "url", value_name = "PORT", value_parser = clap::value_parser!(u16).range(1..))]
    service_port: u16,
    /// The CA that signed `serve`'s certificate, in PEM
    #[arg(long, group = "ca", value_name = "FILE")]
    ca_file: Option<PathBuf>,
    /// The cert-manager Certificate whose CA is to be injected
    #[arg(long, group = "ca", value_name = "NAMESPACE/NAME", value_parser = namespaced_name)]
    inject_ca_from: Option<(String, String)>,
    #[command(flatten)]
    policies: PolicyArgs,
}

fn namespaced_name(text: &str) -> Result<(String, String)> {
    match text.split('/').collect::<Vec<_>>()[..] {
        [namespace, name] if !namespace.is_empty() && !name.is_empty() => {
            Ok((namespace.to_owned(), name.to_owned()))
        }
        _ => bail!("expected NAMESPACE/NAME"),
    }
}

fn webhook_url(text: &str) -> Result<Url> {
    let url = Url::parse(text)?;
    ensure!(url.scheme() == "https", "the API server calls only https");
    ensure!(
        !url.authority().contains('@') && url.query().or(url.fragment()).is_none(),
        "the API server takes no user, query or fragment"
    );
    Ok(url)
}

pub fn run(args: Args) -> Result<Status> {
    let ca_bundle = args.ca_file.as_deref().map(|file| -> Result<String> {
        let pem = yaml::read_text(file)?;
        CertificateDer::from_pem_slice(pem.as_bytes())
            .with_context(|| format!("{}: no certificate", file.display()))?;
        ensure!(
            !pem.contains("PRIVATE KEY"),
            "{}: it holds a private key, which would be published",
            file.display()
        );
        Ok(BASE64_STANDARD.encode(pem))
    });
    let ca_bundle = ca_bundle.transpose()?;

    let specs = args.policies.load(Pull::Missing)?;
    let mut ids_by_name = HashMap::new();
    for PolicySpec { id, .. } in &specs {
        let name = configuration_name(id)?;
        if let Some(other) = ids_by_name.insert(name.clone(), id) {
            bail!("policies {other} and {id} would share the configuration {name}");
        }
    }
    // Settings go into the match conditions, so they must be sound first.
    let runtime = harness::Runtime::new()?;
    specs.iter().try_for_each(|spec| spec.start(&runtime).map(drop))?;

    let documents = specs
        .into_iter()
        .map(|spec| yaml::to_string(&configuration(&args, ca_bundle.as_deref(), spec)?));
    write!(anstream::stdout(), "{}", documents.collect::<Result<Vec<_>>>()?.join("---\n"))?;
    Ok(Status::Passed)
}

fn configuration_name(id: &str) -> Result<String> {
    let is_dns_label = |part: &str| {
        !part.is_empty()
            && part.trim_matches('-') == part
            && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    ensure!(
        id.split('.').all(is_dns_label),
        "policy {id}: to name a webhook, an id must be lower-case letters, digits, '-' and '.', \
         with a letter or digit at each end and beside each '.'"
    );
    Ok(format!("batchwarden-{}", id.strip_prefix("batchwarden-").unwrap_or(id)))
}

/// One configuration for each policy, as in Kubewarden: the API server orders mutators by these names.
fn configuration(args: &Args, ca_bundle: Option<&str>, spec: PolicySpec) -> Result<Value> {
    let PolicySpec { id, mut registration, metadata, config, .. } = spec;
    let mut annotations = installed::annotations(&metadata, &config)?;
    ensure!(!registration.rules.is_empty(), "policy {id}: its module's metadata has no rules");

    let path = format!("/validate/{id}");
    let client = match (&args.service, &args.url) {
        (Some((namespace, name)), _) => {
            registration.namespace_selector.exclude_namespaces(vec![namespace.clone()]);
            json!({"service": {"namespace": namespace, "name": name, "port": args.service_port, "path": path}})
        }
        (None, url) => {
            json!({"url": format!("{}{path}", url.as_ref().map_or("", Url::as_str).trim_end_matches('/'))})
        }
    };
    let mut webhook = json!({"name": format!("{id}.policies.batchwarden"), "clientConfig": client,
                             "admissionReviewVersions": ["v1"], "sideEffects": "None"});
    json_patch::merge(&mut webhook, &json!({"clientConfig": {"caBundle": ca_bundle}}));
    json_patch::merge(&mut webhook, &serde_json::to_value(&registration)?);

    let name = configuration_name(&id)?;
    if let Some((namespace, name)) = &args.inject_ca_from {
        annotations.insert("cert-manager.io/inject-ca-from", format!("{namespace}/{name}"));
    }
    let metadata = json!({"name": name, "labels": {installed::PART_OF: "batchwarden"}, "annotations": annotations});
    let kind = if registration.mutating {
        "MutatingWebhookConfiguration"
    } else {
        "ValidatingWebhookConfiguration"
    };
    Ok(
        json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": metadata, "webhooks": [webhook]}),
    )
}
