//! The serving certificate, read again whenever its files change.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;
use tracing::{info, warn};

#[derive(Debug)]
pub struct Certificate {
    /// The chain, and the key.
    files: [PathBuf; 2],
    loaded: Mutex<Loaded>,
}

#[derive(Debug)]
struct Loaded {
    /// What the files held when they were last looked at, sound or not.
    seen: [Vec<u8>; 2],
    key: Arc<CertifiedKey>,
}

impl Certificate {
    pub fn load(chain: PathBuf, key: PathBuf) -> Result<Self> {
        let files = [chain, key];
        let seen = read(&files)?;
        Ok(Self { loaded: Mutex::new(Loaded { key: parse(&files, &seen)?, seen }), files })
    }

    pub fn into_acceptor(self) -> Result<TlsAcceptor> {
        let config = ServerConfig::builder_with_provider(Arc::new(default_provider()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(self));
        Ok(Arc::new(config).into())
    }
}

impl ResolvesServerCert for Certificate {
    /// Two small reads cost little beside a handshake, and need no watcher.
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(contents) = read(&self.files).ok().filter(|contents| *contents != loaded.seen) {
            match parse(&self.files, &contents) {
                Ok(key) => {
                    info!("loaded a new certificate");
                    loaded.key = key;
                }
                // A rotation that has written one file of the two looks like this.
                Err(error) => warn!("keeping the previous certificate: {error:#}"),
            }
            loaded.seen = contents;
        }
        Some(loaded.key.clone())
    }
}

fn read([chain, key]: &[PathBuf; 2]) -> Result<[Vec<u8>; 2]> {
    let read = |file: &PathBuf| fs::read(file).with_context(|| file.display().to_string());
    Ok([read(chain)?, read(key)?])
}

fn parse(files: &[PathBuf; 2], [chain, key]: &[Vec<u8>; 2]) -> Result<Arc<CertifiedKey>> {
    let [chain_file, key_file] = files.each_ref().map(|file| file.display());
    let chain = CertificateDer::pem_slice_iter(chain)
        .collect::<Result<Vec<_>, _>>()
        .context(chain_file.to_string())?;
    ensure!(!chain.is_empty(), "{chain_file}: no PEM certificate in it");
    let key = PrivateKeyDer::from_pem_slice(key)
        .with_context(|| format!("{key_file}: no PEM private key in it"))?;
    let pair = CertifiedKey::from_der(chain, key, &default_provider());
    pair.map(Arc::new).with_context(|| format!("{key_file} is not the key of {chain_file}"))
}
