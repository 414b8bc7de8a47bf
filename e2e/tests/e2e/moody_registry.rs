//! `push`, to a real registry behind a front that answers as some hosted ones do.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use anyhow::Result;
use batchwarden_e2e::{Registry, batchwarden, run};
use harness::builtin;

/// What the front does with a request, in place of passing it on.
#[derive(Clone, Copy)]
enum Fault {
    Answer(u16, &'static str),
    HangUp,
}

/// It is given a request's method and path.
type Mood = dyn FnMut(&str, &str) -> Option<Fault> + Send;

/// Returns its address.
fn front(
    registry: &Registry,
    mood: impl FnMut(&str, &str) -> Option<Fault> + Send + 'static,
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
        let fault = match start.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [method @ ("GET" | "POST"), path, _] => {
                mood.lock().ok().and_then(|mut mood| mood(method, path))
            }
            _ => None,
        };
        match fault {
            Some(Fault::Answer(status, body)) => write!(
                client,
                "HTTP/1.1 {status} No\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )?,
            Some(Fault::HangUp) => return client.shutdown(std::net::Shutdown::Both),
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
        is_hidden.then_some(Fault::Answer(401, ""))
    })?;
    assert_eq!(push(&like_quay)?.matches("sha256:").count(), builtin::ALL.len());

    // Whoever cannot read a tag must not write over it.
    let unreadable =
        front(&registry, |_, path| path.contains("/manifests/").then_some(Fault::Answer(401, "")))?;
    assert!(push(&unreadable).is_err_and(|error| error.to_string().contains("wants a login")));
    Ok(())
}

#[test]
fn a_busy_registry_or_a_dropped_connection_is_tried_again() -> Result<()> {
    let registry = Registry::open()?;
    let mut faults = Vec::new();
    for (part, status) in [("/manifests/", 429), ("/uploads/", 503), ("/blobs/sha256", 502)] {
        faults.extend([(part, Fault::Answer(status, "")), (part, Fault::HangUp)]);
    }
    let busy = front(&registry, move |_, path| {
        let due = faults.iter().position(|(part, _)| path.contains(part))?;
        Some(faults.remove(due).1)
    })?;
    assert_eq!(push(&busy)?.matches("sha256:").count(), builtin::ALL.len());
    Ok(())
}

#[test]
fn a_refusal_gives_the_registrys_reason_and_leaves_the_pins() -> Result<()> {
    const QUOTA: &str =
        r#"{"errors": [{"code": "DENIED", "message": "the project's quota of 1 GiB is used up"}]}"#;
    const PAGE: &str =
        "<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body>Welcome</body></html>";
    let registry = Registry::open()?;
    let pins = registry.file("pinned.yaml");
    fs::write(&pins, "pins")?;
    for (part, fault, expected) in [
        (
            "/uploads/",
            Fault::Answer(403, QUOTA),
            "denied the request, which had no login (HTTP 403, the project's quota of 1 GiB is used up)",
        ),
        (
            "/v2/",
            Fault::Answer(404, "no such project\n"),
            "has no such repository or module (HTTP 404, no such project)",
        ),
        (
            "/v2/",
            Fault::Answer(200, PAGE),
            "does not answer as a registry does (a web page titled \"Sign in\"): check the address, and any proxy on the way",
        ),
    ] {
        let host = front(&registry, move |_, path| path.contains(part).then_some(fault))?;
        let mut push = batchwarden();
        let output = push
            .args(["push", "--plain-http", &format!("{host}/a"), "--values-file"])
            .arg(&pins)
            .output()?;
        let error = String::from_utf8(output.stderr)?;
        assert!(error.ends_with(&format!(": {host} {expected}\n")), "{error}");
        assert_eq!(
            (output.status.code(), fs::read_to_string(&pins)?),
            (Some(2), "pins".to_owned())
        );
    }
    Ok(())
}

#[test]
fn a_damaged_layer_is_never_called_unchanged() -> Result<()> {
    let registry = Registry::open()?;
    registry.push()?;
    let outcomes = |front: &str, flags: &[&str]| {
        let mut push = batchwarden();
        let output = push
            .args(["push", "--plain-http", &format!("{front}/batchwarden")])
            .args(flags)
            .output()?;
        let said = String::from_utf8(output.stderr)?;
        anyhow::Ok((["unchanged ", "pushed "].map(|word| said.matches(word).count()), said))
    };
    let all = builtin::ALL.len();
    assert_eq!(outcomes(&registry.host, &[])?.0, [all, 0]);
    assert_eq!(outcomes(&registry.host, &["--force"])?.0, [0, all]);

    let is_read =
        |method: &str, path: &str| method == "GET" && path.contains("/kueue-job-fit/blobs/sha256");
    let mut is_damaged = true;
    let until_uploaded = front(&registry, move |method, path| {
        is_damaged &= method != "POST";
        (is_damaged && is_read(method, path)).then_some(Fault::Answer(200, "[]"))
    })?;
    assert_eq!(outcomes(&until_uploaded, &[])?.0, [all - 1, 1]);

    let for_good = front(&registry, move |method, path| {
        is_read(method, path).then_some(Fault::Answer(200, "[]"))
    })?;
    let (_, said) = outcomes(&for_good, &[])?;
    assert!(
        said.contains("kueue-job-fit:v")
            && said.contains("took the upload, but serves other bytes"),
        "{said}"
    );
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
