//! One HTTPS connection to a webhook, with no pool and no thread between it and the clock.

use std::fs;
use std::path::Path;

use anyhow::Result;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Certificate, Client, Url};

pub struct Connection {
    client: Client,
    url: Url,
}

impl Connection {
    pub fn open(url: &str, ca_file: &Path) -> Result<Self> {
        let authority = Certificate::from_pem(&fs::read(ca_file)?)?;
        let client = Client::builder().tls_certs_only([authority]).no_proxy().build()?;
        Ok(Self { client, url: url.parse()? })
    }

    pub async fn post(&self, body: &str) -> Result<Vec<u8>> {
        let request = self.client.post(self.url.clone()).header(CONTENT_TYPE, "application/json");
        Ok(request.body(body.to_owned()).send().await?.error_for_status()?.bytes().await?.into())
    }
}
