//! The proxy that kubectl would use. `kube` itself knows neither `NO_PROXY` nor that loopback is never proxied.

use std::env;
use std::net::IpAddr;

use http::Uri;
use hyper_util::client::proxy::matcher::Matcher;

use crate::error::Error;

/// `None` for a direct connection.
pub fn from_environment(server: &Uri) -> Result<Option<Uri>, Error> {
    let name = if server.scheme_str() == Some("http") { "HTTP_PROXY" } else { "HTTPS_PROXY" };
    let Some(proxy) = variable(name).filter(|_| !is_exempt(server)) else { return Ok(None) };
    let proxy = if proxy.contains("://") { proxy } else { format!("http://{proxy}") };
    proxy.parse().map(Some).map_err(|_| Error::Proxy(name))
}

fn variable(name: &str) -> Option<String> {
    let values = [name.to_owned(), name.to_lowercase()].map(env::var);
    values.into_iter().flatten().find(|value| !value.is_empty())
}

fn is_exempt(server: &Uri) -> bool {
    let host = server.host().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    if host == "localhost" || address.is_ok_and(|address| address.is_loopback()) {
        return true;
    }
    // The matcher knows neither an entry with a port nor one that begins with a star.
    let own_port = format!(":{}", server.port_u16().unwrap_or(443));
    let list = variable("NO_PROXY").unwrap_or_default();
    let entries =
        list.split(',').map(|entry| entry.trim().trim_end_matches(&own_port).replace("*.", "."));
    let entries: Vec<_> = entries.collect();
    let matcher = Matcher::builder().all("http://any").no(entries.join(",")).build();
    entries.iter().any(|entry| entry == "*") || matcher.intercept(server).is_none()
}
