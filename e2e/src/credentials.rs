//! A throwaway CA, a serving certificate for 127.0.0.1, and bearer tokens.

use std::fs;
use std::path::Path;

use anyhow::Result;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

/// Writes `ca.crt`, `tls.crt` and `tls.key`.
pub fn write_certificates(folder: &Path) -> Result<()> {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "batchwarden test CA");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
    let key = KeyPair::generate()?;
    let certificate =
        CertificateParams::new(["127.0.0.1".to_owned()])?.signed_by(&key, &authority)?;
    fs::write(folder.join("ca.crt"), authority.pem())?;
    fs::write(folder.join("tls.crt"), certificate.pem())?;
    Ok(fs::write(folder.join("tls.key"), key.serialize_pem())?)
}

/// Random, since every user of the machine can reach a loopback port.
pub fn new_token() -> Result<String> {
    Ok(KeyPair::generate()?
        .public_key_raw()
        .iter()
        .skip(1)
        .take(16)
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
