//! A registry's login, from Docker's configuration.

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use docker_credential::{CredentialRetrievalError, DockerCredential, get_credential_from_reader};
use harness::yaml;
use oci_client::secrets::RegistryAuth;

/// What a credential helper prints when it works, and has no login for the host.
const NO_LOGIN: &str = "credentials not found";

/// A configuration that cannot be used is an error. Going on without a login would blame the registry.
pub fn for_host(host: &str) -> Result<RegistryAuth> {
    let Some(file) = configuration_file() else { return Ok(RegistryAuth::Anonymous) };
    let context = || format!("cannot read Docker's login for {host}");
    let text = yaml::read_text(&file).with_context(context)?;
    if text.trim().is_empty() {
        return Ok(RegistryAuth::Anonymous);
    }
    match get_credential_from_reader(text.as_bytes(), host) {
        Ok(DockerCredential::UsernamePassword(user, password)) => {
            Ok(RegistryAuth::Basic(user, password))
        }
        Ok(DockerCredential::IdentityToken(_)) => {
            bail!("Docker's login for {host} is an identity token; use a password")
        }
        Err(CredentialRetrievalError::NoCredentialConfigured) => Ok(RegistryAuth::Anonymous),
        Err(CredentialRetrievalError::HelperFailure { helper, stdout, stderr }) => {
            let said = [stdout, stderr].concat();
            if said.contains(NO_LOGIN) {
                return Ok(RegistryAuth::Anonymous);
            }
            bail!("{}: {helper} failed: {}", context(), said.lines().next().unwrap_or_default())
        }
        Err(CredentialRetrievalError::ConfigReadError) => {
            bail!("{}: {}: it is not the JSON that Docker writes", context(), file.display())
        }
        Err(error) => Err(error).with_context(|| format!("{}: {}", context(), file.display())),
    }
}

/// `None` if there is none.
fn configuration_file() -> Option<PathBuf> {
    let named = env::var_os("DOCKER_CONFIG").filter(|folder| !folder.is_empty());
    let folder = named.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".docker")))?;
    let file = folder.join("config.json");
    match file.metadata().map_err(|error| error.kind()) {
        Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
        _ => Some(file),
    }
}
