use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness::metadata::annotation;
use harness::{PolicySpec, yaml};
use k8s_openapi::ByteString;
use k8s_openapi::api::admissionregistration::v1::{
    MutatingWebhook, MutatingWebhookConfiguration, ServiceReference, ValidatingWebhook,
    ValidatingWebhookConfiguration, WebhookClientConfig,
};
use kube::api::ObjectMeta;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::Deserialize;
use url::Url;

use crate::installed;
use crate::policy_set::{PolicyArgs, Pull, Purpose};
use crate::status::Status;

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
    let ca_bundle = args.ca_file.as_deref().map(read_ca_bundle).transpose()?;
    let specs = args.policies.load(Purpose::Register, Pull::Missing)?;
    let mut ids_by_name = HashMap::new();
    for spec @ PolicySpec { id, .. } in &specs {
        let name = configuration_name(spec)?;
        if let Some(other) = ids_by_name.insert(name.clone(), id) {
            bail!("policies {other} and {id} would share the configuration {name}");
        }
    }
    // Settings go into the match conditions, so they must be sound first.
    let runtime = harness::Runtime::new()?;
    specs.iter().try_for_each(|spec| spec.start(&runtime).map(drop))?;

    let documents = specs.into_iter().map(|spec| configuration(&args, ca_bundle.as_ref(), spec));
    write!(anstream::stdout(), "{}", documents.collect::<Result<Vec<_>>>()?.join("---\n"))?;
    Ok(Status::Passed)
}

fn read_ca_bundle(file: &Path) -> Result<ByteString> {
    let (pem, name) = (yaml::read_text(file)?, file.display());
    CertificateDer::from_pem_slice(pem.as_bytes())
        .with_context(|| format!("{name}: no certificate"))?;
    ensure!(
        !pem.contains("PRIVATE KEY"),
        "{name}: it holds a private key, which would be published"
    );
    Ok(ByteString(pem.into_bytes()))
}

/// It is the same in either mode, so that applying the one replaces the other.
fn configuration_name(spec: &PolicySpec) -> Result<String> {
    let id = spec.name_without_mode().unwrap_or(&spec.id);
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
fn configuration(
    args: &Args,
    ca_bundle: Option<&ByteString>,
    mut spec: PolicySpec,
) -> Result<String> {
    let id = &spec.id;
    ensure!(!spec.registration.rules.is_empty(), "policy {id}: its module's metadata has no rules");
    if let Some((namespace, _)) = &args.service {
        spec.registration.namespace_selector.exclude_namespaces(vec![namespace.clone()]);
    }
    let webhook = ValidatingWebhook {
        name: format!("{id}.policies.batchwarden"),
        client_config: client_config(args, ca_bundle, id),
        admission_review_versions: vec!["v1".to_owned()],
        side_effects: "None".to_owned(),
        // A registration's fields are a webhook's own.
        ..ValidatingWebhook::deserialize(serde_json::to_value(&spec.registration)?)?
    };
    let metadata = object_meta(args, &spec)?;
    if spec.registration.mutating {
        // It differs only by `reinvocationPolicy`, which Kubewarden does not set either.
        let webhook = MutatingWebhook::deserialize(serde_json::to_value(webhook)?)?;
        yaml::to_string(&MutatingWebhookConfiguration { metadata, webhooks: Some(vec![webhook]) })
    } else {
        yaml::to_string(&ValidatingWebhookConfiguration { metadata, webhooks: Some(vec![webhook]) })
    }
}

fn client_config(args: &Args, ca_bundle: Option<&ByteString>, id: &str) -> WebhookClientConfig {
    let path = format!("/validate/{id}");
    let url = args.url.as_ref().map(|url| format!("{}{path}", url.as_str().trim_end_matches('/')));
    let service = args.service.clone().map(|(namespace, name)| ServiceReference {
        namespace,
        name,
        port: Some(args.service_port.into()),
        path: Some(path),
    });
    WebhookClientConfig { ca_bundle: ca_bundle.cloned(), service, url }
}

fn object_meta(args: &Args, spec: &PolicySpec) -> Result<ObjectMeta> {
    let mut annotations = installed::annotations(&spec.metadata, &spec.config)?;
    if let Some((namespace, name)) = &args.inject_ca_from {
        annotations.insert("cert-manager.io/inject-ca-from", format!("{namespace}/{name}"));
    }
    let version = spec
        .metadata
        .annotation(annotation::VERSION)
        .filter(|_| annotations.contains_key(installed::MODULE));
    let labels = [(installed::PART_OF, "batchwarden")]
        .into_iter()
        .chain(version.map(|it| (installed::VERSION, it)));
    Ok(ObjectMeta {
        name: Some(configuration_name(spec)?),
        labels: Some(labels.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()),
        annotations: Some(annotations.into_iter().map(|(key, text)| (key.into(), text)).collect()),
        ..ObjectMeta::default()
    })
}
