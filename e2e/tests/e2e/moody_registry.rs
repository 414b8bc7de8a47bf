//! `push`, to a real registry behind a front that answers as some hosted ones do.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Result;
use batchwarden_e2e::{Registry, batchwarden, run};
use harness::builtin;

/// Given a request's method and path, the status that it gets in place of the registry's answer.
type Mood = dyn FnMut(&str, &str) -> Option<u16> + Send;

/// Returns its address.
fn front(
    registry: &Registry,
    mood: impl FnMut(&str, &str) -> Option<u16> + Send + 'static,
) -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let (address, behind) = (listener.local_addr()?.to_string(), registry.host.clone());
    let mood: Arc<Mutex<Mood>> = Arc::new(Mutex::new(mood));
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let (behind, mood) = (behind.clone(), mood.clone());
            thread::spawn(move || relay(client, &behind, &mood));
        }
    });
    Ok(address)
}

fn relay(mut client: TcpStream, behind: &str, mood: &Mutex<Mood>) -> io::Result<()> {
    let mut registry = TcpStream::connect(behind)?;
    let (mut answers, mut back) = (registry.try_clone()?, client.try_clone()?);
    thread::spawn(move || io::copy(&mut answers, &mut back));
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = client.read(&mut buffer)? {
        let start = String::from_utf8_lossy(&buffer[..length.min(200)]);
        let status = match start.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [method @ ("GET" | "POST"), path, _] => {
                mood.lock().ok().and_then(|mut mood| mood(method, path))
            }
            _ => None,
        };
        match status {
            Some(status) => write!(client, "HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n")?,
            None => registry.write_all(&buffer[..length])?,
        }
    }
    registry.shutdown(std::net::Shutdown::Both)
}

fn push(front: &str) -> Result<String> {
    run(batchwarden().args(["push", "--plain-http", &format!("{front}/batchwarden")]))
}

#[test]
fn a_repository_that_does_not_exist_yet_may_answer_401() -> Result<()> {
    let (registry, mut made) = (Registry::open()?, HashSet::new());
    let like_quay = front(&registry, move |method, path| {
        let repository = path.split('/').nth(3).unwrap_or_default().to_owned();
        let is_hidden = path.contains("/manifests/") && !made.contains(&repository);
        made.extend((method == "POST").then_some(repository));
        is_hidden.then_some(401)
    })?;
    assert_eq!(push(&like_quay)?.matches("sha256:").count(), builtin::ALL.len());

    // Whoever cannot read a tag must not write over it.
    let unreadable = front(&registry, |_, path| path.contains("/manifests/").then_some(401))?;
    assert!(push(&unreadable).is_err_and(|error| error.to_string().contains("wants a login")));
    Ok(())
}

#[test]
fn a_busy_registry_is_tried_again() -> Result<()> {
    let (registry, mut faults) =
        (Registry::open()?, vec![("/manifests/", 429), ("/uploads/", 503), ("/blobs/sha256", 502)]);
    let busy = front(&registry, move |_, path| {
        let due = faults.iter().position(|(part, _)| path.contains(part))?;
        Some(faults.remove(due).1)
    })?;
    assert_eq!(push(&busy)?.matches("sha256:").count(), builtin::ALL.len());
    Ok(())
}

#[test]
fn a_module_holds_nothing_of_its_page_but_the_settings() -> Result<()> {
    for builtin in builtin::ALL {
        let module = String::from_utf8_lossy(&builtin.wasm()?).into_owned();
        assert!(
            module.contains("## Settings") && !module.contains("## What it decides"),
            "{}",
            builtin.id
        );
        assert!(module.contains(r#""minimumKubewardenVersion":"1.15.0""#), "{}", builtin.id);
    }
    Ok(())
}
