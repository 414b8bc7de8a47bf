//! Pushes and pulls, with Docker's credentials.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use docker_credential::{CredentialRetrievalError, DockerCredential};
use harness::yaml::{self, Dialect};
use oci_client::client::ClientConfig;
use oci_client::errors::{OciDistributionError as OciError, OciErrorCode};
use oci_client::manifest::OciImageManifest;
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference, RegistryOperation};

use super::artifact::{Artifact, CONFIG, LAYER_TYPE, MANIFEST_TYPE, digest};
use super::sources::{Sources, plain_http};

const MAX_MODULE_BYTES: usize = 64 << 20;

/// The pauses, in milliseconds, before each further try at a registry that is busy or failing.
const PAUSES: [u64; 5] = [500, 1000, 2000, 4000, 8000];

#[derive(clap::Args)]
#[command(next_help_heading = "Registries")]
pub struct RegistryArgs {
    /// Kubewarden's sources.yml: insecure registries and private CAs
    #[arg(long, value_name = "FILE")]
    sources_path: Option<PathBuf>,
    /// Talk to registries without TLS
    #[arg(long)]
    plain_http: bool,
}

pub struct Registry {
    sources: Sources,
    plain_http: bool,
    tokio: tokio::runtime::Runtime,
}

impl Registry {
    pub fn new(args: &RegistryArgs) -> Result<Self> {
        let sources = args
            .sources_path
            .as_deref()
            .map(|file| yaml::from_file(file, Dialect::Core))
            .transpose()?;
        let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { sources: sources.unwrap_or_default(), plain_http: args.plain_http, tokio })
    }

    /// The digest that a tag names now, if it exists.
    pub fn published_digest(&self, reference: &Reference) -> Result<Option<String>> {
        self.call(reference, async |client, auth| {
            let read = async || client.pull_manifest_raw(reference, auth, &[MANIFEST_TYPE]).await;
            let answer = match read().await {
                // Quay and others refuse to say that a repository does not exist. Whoever may make it can then ask again.
                Err(error) if is_refusal(&error) => {
                    client.auth(reference, auth, RegistryOperation::Push).await?;
                    stored(client.push_blob(reference, CONFIG, &digest(CONFIG)).await)?;
                    client.auth(reference, auth, RegistryOperation::Pull).await?;
                    read().await
                }
                answer => answer,
            };
            match answer {
                Ok((manifest, _)) => Ok(Some(digest(&manifest))),
                Err(error) if is_not_found(&error) => Ok(None),
                Err(error) => Err(error),
            }
        })
    }

    /// Uploads the artifact, and reads it back.
    pub fn push(&self, reference: &Reference, artifact: &Artifact) -> Result<()> {
        self.call(reference, async |client, auth| {
            client.auth(reference, auth, RegistryOperation::Push).await?;
            for blob in [CONFIG, &artifact.wasm] {
                stored(client.push_blob(reference, blob.to_vec(), &digest(blob)).await)?;
            }
            let media_type = hyper::header::HeaderValue::from_static(MANIFEST_TYPE);
            stored(client.push_manifest_raw(reference, artifact.manifest.clone(), media_type).await)
        })?;
        ensure!(
            self.pull(reference)? == artifact.wasm,
            "the registry took the upload, but serves other bytes"
        );
        Ok(())
    }

    /// The module's bytes. The client holds the manifest to the reference's digest, and the layer to the manifest's.
    pub fn pull(&self, reference: &Reference) -> Result<Vec<u8>> {
        let (manifest, _) = self.call(reference, async |client, auth| {
            client.pull_manifest_raw(reference, auth, &[MANIFEST_TYPE]).await
        })?;
        let manifest: OciImageManifest =
            serde_json::from_slice(&manifest).context("not an OCI image manifest")?;
        let only_wasm = manifest.layers.iter().all(|layer| layer.media_type == LAYER_TYPE);
        let layer = manifest
            .layers
            .first()
            .filter(|_| only_wasm)
            .context("not a policy: its layers are not wasm")?;
        let size = usize::try_from(layer.size)?;
        ensure!(
            size <= MAX_MODULE_BYTES,
            "the module is larger than {} MiB",
            MAX_MODULE_BYTES >> 20
        );

        self.call(reference, async |client, auth| {
            client.auth(reference, auth, RegistryOperation::Pull).await?;
            // A fixed buffer, so that a registry cannot send more than it declared.
            let mut wasm = vec![0; size];
            client.pull_blob(reference, layer, std::io::Cursor::new(wasm.as_mut_slice())).await?;
            Ok(wasm)
        })
    }

    /// Runs `operation` on the first transport that connects.
    fn call<T>(
        &self,
        reference: &Reference,
        operation: impl AsyncFn(&Client, &RegistryAuth) -> Result<T, OciError>,
    ) -> Result<T> {
        let host = reference.registry();
        let auth = credentials(host)?;
        let mut unreachable = anyhow!("no transport");
        for config in
            if self.plain_http { vec![plain_http()] } else { self.sources.transports(host)? }
        {
            let [connect_timeout, read_timeout] =
                [10, 60].map(|seconds| Some(Duration::from_secs(seconds)));
            let client =
                Client::try_from(ClientConfig { connect_timeout, read_timeout, ..config })?;
            match self.tokio.block_on(patiently(async || operation(&client, &auth).await)) {
                Err(OciError::RequestError(error)) if error.is_connect() => {
                    unreachable = error.into()
                }
                result => return result.map_err(|error| explain(error, host, &auth)),
            }
        }
        bail!(
            "cannot reach the registry {host}: {}. A registry without TLS needs --plain-http, and one with \
             a private CA needs --sources-path",
            unreachable.root_cause()
        )
    }
}

/// Every operation here may be repeated.
async fn patiently<T>(operation: impl AsyncFn() -> Result<T, OciError>) -> Result<T, OciError> {
    for pause in PAUSES {
        match operation().await {
            Err(error) if is_passing(&error) => {
                tokio::time::sleep(Duration::from_millis(pause)).await
            }
            outcome => return outcome,
        }
    }
    operation().await
}

fn is_passing(error: &OciError) -> bool {
    let is_busy = |code: u16| code == 429 || code >= 500;
    match error {
        OciError::ServerError { code, .. } => is_busy(*code),
        OciError::RequestError(error) => {
            error.status().is_some_and(|status| is_busy(status.as_u16()))
        }
        OciError::RegistryError { envelope, .. } => {
            envelope.errors.iter().any(|it| it.code == OciErrorCode::Toomanyrequests)
        }
        // Of a failed request for a token, the client keeps only the body.
        OciError::AuthenticationFailure(body) => {
            let body = body.to_lowercase().replace(' ', "");
            ["toomanyrequests", "serviceunavailable", "badgateway", "gatewaytime"]
                .iter()
                .any(|it| body.contains(it))
        }
        _ => false,
    }
}

fn is_refusal(error: &OciError) -> bool {
    match error {
        OciError::RegistryError { envelope, .. } => envelope
            .errors
            .iter()
            .any(|it| matches!(it.code, OciErrorCode::Denied | OciErrorCode::Unauthorized)),
        OciError::UnauthorizedError { .. } | OciError::ServerError { code: 401 | 403, .. } => true,
        OciError::AuthenticationFailure(_) => !is_passing(error),
        _ => false,
    }
}

/// Some registries, crane's among them, confirm an upload without saying where it now lies.
fn stored(upload: Result<String, OciError>) -> Result<(), OciError> {
    match upload {
        Ok(_) | Err(OciError::RegistryNoLocationError) => Ok(()),
        Err(error) => Err(error),
    }
}

fn credentials(host: &str) -> Result<RegistryAuth> {
    use CredentialRetrievalError::{
        ConfigNotFound, ConfigReadError, HelperFailure, NoCredentialConfigured,
    };
    match docker_credential::get_credential(host) {
        Ok(DockerCredential::UsernamePassword(user, password)) => {
            Ok(RegistryAuth::Basic(user, password))
        }
        Ok(DockerCredential::IdentityToken(_)) => {
            bail!("Docker's login for {host} is an identity token; use a password")
        }
        // A helper also fails when it merely has no login for this host.
        Err(ConfigNotFound | ConfigReadError | NoCredentialConfigured | HelperFailure { .. }) => {
            Ok(RegistryAuth::Anonymous)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read Docker's login for {host}")),
    }
}

fn is_not_found(error: &OciError) -> bool {
    match error {
        OciError::RegistryError { envelope, .. } => envelope.errors.iter().any(|error| {
            matches!(
                error.code,
                OciErrorCode::ManifestUnknown | OciErrorCode::NameUnknown | OciErrorCode::NotFound
            )
        }),
        other => matches!(
            other,
            OciError::ImageManifestNotFoundError(_) | OciError::ServerError { code: 404, .. }
        ),
    }
}

fn explain(error: OciError, host: &str, auth: &RegistryAuth) -> anyhow::Error {
    use OciError::{DigestError, IoError};
    match &error {
        _ if is_passing(&error) => {
            anyhow!("{host} is busy or failing, also after {} more tries: {error}", PAUSES.len())
        }
        _ if is_refusal(&error) => match auth {
            RegistryAuth::Basic(user, _) => anyhow!(
                "{host} refused the user {user:?}: check the password and the user's rights"
            ),
            _ => anyhow!(
                "{host} wants a login, and Docker's configuration has none for it: run `docker login {host}`"
            ),
        },
        DigestError(cause) => {
            anyhow!("the registry sent bytes that do not match their digest: {cause}")
        }
        IoError(cause) if cause.kind() == std::io::ErrorKind::WriteZero => {
            anyhow!(
                "the registry sent bytes that do not match their digest: there are more than the manifest says"
            )
        }
        _ if is_not_found(&error) => anyhow!("{host} has no such module: push it first"),
        _ => error.into(),
    }
}
