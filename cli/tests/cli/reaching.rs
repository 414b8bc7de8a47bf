//! How commands reach a cluster: through proxies, and when it hangs. The peers here only listen.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::support::Folder;

fn folder_for(server: &str, proxy: Option<&str>) -> Folder {
    let cluster = json!({"server": server, "proxy-url": proxy, "insecure-skip-tls-verify": true});
    let config = json!({"current-context": "a", "contexts": [{"name": "a", "context": {"cluster": "a"}}],
                        "clusters": [{"name": "a", "cluster": cluster}]});
    let folder = Folder::new();
    folder
        .write("config", config.to_string())
        .write("a.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: a}}");
    folder
}

/// Its address, and the head of each request that it gets. It hangs up on all.
fn listen() -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sender, heads)) = (listener.local_addr().unwrap().to_string(), mpsc::channel());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            stream.set_read_timeout(Some(Duration::from_secs(1))).ok();
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            sender
                .send(lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
                .ok();
        }
    });
    (address, heads)
}

fn run(folder: &Folder, words: &str, variables: &[(&str, &str)]) {
    let mut command = folder.command(&format!("{words} --kubeconfig config"));
    for name in ["HTTPS_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    assert!(
        !command
            .envs(variables.iter().copied())
            .stdin(Stdio::null())
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn a_proxy_is_used_as_kubectl_uses_it() {
    // Linux takes this for the machine itself, though it is no loopback address.
    let (server, directly) = listen();
    let unspecified = server.replace("127.0.0.1", "0.0.0.0");
    let (proxy, by_proxy) = listen();
    let url = format!("http://user:secret@{proxy}");
    let with_port = format!("a.test, {unspecified}");
    for (server, in_file, variables, is_proxied) in [
        (&server, Some(&*url), &[("NO_PROXY", "*")][..], true),
        (&unspecified, None, &[("HTTPS_PROXY", &*url)], true),
        (&unspecified, None, &[("https_proxy", url.trim_start_matches("http://"))], true),
        (&unspecified, None, &[("HTTPS_PROXY", &*url), ("NO_PROXY", "0.0.0.0/8")], false),
        (&unspecified, None, &[("HTTPS_PROXY", &*url), ("no_proxy", &*with_port)], false),
        (&server, None, &[("HTTPS_PROXY", &*url)], false),
    ] {
        for words in ["doctor --timeout 0", "scan", "check a.yaml --cluster"] {
            run(&folder_for(&format!("https://{server}"), in_file), words, variables);
            let (heads, direct) =
                (by_proxy.try_iter().collect::<Vec<_>>(), directly.try_iter().count());
            assert_eq!(
                (!heads.is_empty(), direct > 0),
                (is_proxied, !is_proxied),
                "{words} {variables:?}"
            );
            let is_tunnel = |head: &String| {
                head.starts_with(&format!("CONNECT {server} "))
                    && head.contains("Basic dXNlcjpzZWNyZXQ=")
            };
            assert!(heads.iter().all(is_tunnel), "{heads:?}");
        }
    }
}

#[test]
fn doctor_gives_up_on_an_api_server_that_hangs() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = folder_for(&format!("http://{}", silent.local_addr().unwrap()), None);
    let finished = folder.run("doctor --timeout 1 --kubeconfig config");
    assert_eq!(
        (finished.code, &*finished.stdout),
        (
            Some(1),
            "FAILED     batchwarden: not verified: the API server gave no answer within --timeout\n1 check, 1 failed\n"
        )
    );
}

#[test]
fn a_broken_kubeconfig_is_not_quoted() {
    let folder = Folder::new();
    folder.write("config", "users:\n- name: a\n  user:\n    token: s3cret\n    as-groups: 5\n");
    let fault = "line 5: this is not valid in a kubeconfig";
    assert_eq!(folder.run("scan --kubeconfig config").stderr, format!("error: config: {fault}\n"));
    let output = folder.command("scan").env("KUBECONFIG", "config").output().unwrap();
    assert_eq!(output.stderr, format!("error: your kubeconfig: {fault}\n").as_bytes());
}
