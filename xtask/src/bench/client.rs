//! One HTTP connection on loopback, with no pool and no thread between it and the clock.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, ensure};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

pub struct Connection(SendRequest<Full<Bytes>>);

impl Connection {
    pub async fn open(port: u16) -> Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self(sender))
    }

    /// The AdmissionReview that answers `review`.
    pub async fn validate(&mut self, policy: &str, review: Bytes) -> Result<Value> {
        let answer = self.validate_unless_busy(policy, review).await?;
        answer.with_context(|| format!("{policy}: the server is busy"))
    }

    /// `None` for HTTP 503.
    pub async fn validate_unless_busy(
        &mut self,
        policy: &str,
        review: Bytes,
    ) -> Result<Option<Value>> {
        let request = Request::post(format!("/validate/{policy}"))
            .header(HOST, "localhost")
            .header(CONTENT_TYPE, "application/json")
            .body(Full::new(review))?;
        self.0.ready().await?;
        let response = self.0.send_request(request).await?;
        if response.status() == StatusCode::SERVICE_UNAVAILABLE {
            return Ok(None);
        }
        ensure!(response.status().is_success(), "{policy}: HTTP {}", response.status());
        Ok(serde_json::from_slice(&response.collect().await?.to_bytes())?)
    }
}
