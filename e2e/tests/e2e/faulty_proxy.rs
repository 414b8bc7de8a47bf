//! A front to an API server that fails the reads which a test picks.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use batchwarden_e2e::objects::with;
use batchwarden_e2e::{Api, ControlPlane};
use serde_json::json;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Status(u16),
    HangUp,
    /// Half of the answer comes.
    CutShort,
    Delay(Duration),
    /// No answer comes for as long as the client waits.
    Stall,
}

/// It is given a request's path, with its query.
type Mood = dyn FnMut(&str) -> Option<Fault> + Send;

/// Returns a kubeconfig for it. It passes on only reads.
pub fn start(
    plane: &ControlPlane,
    mood: impl FnMut(&str) -> Option<Fault> + Send + 'static,
) -> Result<PathBuf> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    let (api, mood): (_, Arc<Mutex<Mood>>) = (plane.admin.clone(), Arc::new(Mutex::new(mood)));
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let (api, mood) = (api.clone(), mood.clone());
            thread::spawn(move || answer(client, &api, &mood));
        }
    });
    let kubeconfig = json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "proxy",
        "clusters": [{"name": "proxy", "cluster": {"server": format!("http://{address}")}}],
        "contexts": [{"name": "proxy", "context": {"cluster": "proxy"}}],
    });
    let file = plane.file(&format!("proxy-{}.kubeconfig", address.port()));
    fs::write(&file, kubeconfig.to_string())?;
    Ok(file)
}

fn answer(mut client: TcpStream, api: &Api, mood: &Mutex<Mood>) -> Result<()> {
    let mut lines = BufReader::new(client.try_clone()?).lines().map_while(Result::ok);
    let head: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).context("no request")?;
    let fault = mood.lock().unwrap_or_else(PoisonError::into_inner)(path);
    match fault {
        Some(Fault::HangUp) => return Ok(()),
        Some(Fault::Stall) => {
            lines.for_each(drop);
            return Ok(());
        }
        Some(Fault::Delay(time)) => thread::sleep(time),
        _ => {}
    }
    let (code, body) = match fault {
        Some(Fault::Status(code)) => (
            code,
            json!({"kind": "Status", "status": "Failure", "code": code, "message": "not now"}),
        ),
        _ => match api.get_path(path)? {
            reply if reply.is_ok() => (reply.code, reply.body),
            // It may have come as plain text.
            reply => (reply.code, with(&reply.body, json!({"code": reply.code}))),
        },
    };
    let body = body.to_string().into_bytes();
    write!(
        client,
        "HTTP/1.1 {code} -\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    )?;
    let sent = if matches!(fault, Some(Fault::CutShort)) { body.len() / 2 } else { body.len() };
    Ok(client.write_all(&body[..sent])?)
}
