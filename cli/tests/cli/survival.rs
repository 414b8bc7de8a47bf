//! `serve` goes on answering, whatever one module or one client does.

use std::net::TcpStream;
use std::sync::Barrier;
use std::thread;

use serde_json::json;

use crate::support::modules::{ACCEPT, EAT_MEMORY, LOOP, RECURSE, TRAP, folder_with};
use crate::support::{Connection, FORGED, Folder, GUARD, PLAIN, Server, embedded, review};

const FLAGS: &str = "--policies policies.yml";
const PATH: &str = "/validate/accept";
const MAX_BODY_BYTES: usize = 7 << 20;

fn serve_guard() -> Server {
    let policies = json!({"guard": {"module": embedded(GUARD), "timeoutEvalSeconds": 60}});
    Folder::new().write("policies.yml", policies.to_string()).serve(FLAGS)
}

#[track_caller]
fn assert_serves(server: &Server) {
    assert_eq!(server.ask(PATH, &review(PLAIN))["allowed"], true);
    assert_eq!(server.connect().get("/readiness"), 200);
}

#[test]
fn a_faulty_module_denies_with_its_fault_and_gives_back_what_it_held() {
    let faults = [
        ("trap", TRAP, "wasm trap: wasm `unreachable` instruction executed"),
        ("recurse", RECURSE, "wasm trap: call stack exhausted"),
        ("eat-memory", EAT_MEMORY, "the policy needs more than its 256 MiB of memory"),
    ];
    let mut policies = faults.map(|(id, on_request, _)| (id, on_request, 60)).to_vec();
    policies.push(("accept", ACCEPT, 60));
    let server = folder_with(&policies).serve(FLAGS);
    let (mut connection, plain) = (server.connect(), review(PLAIN));
    for (id, _, fault) in faults {
        let message = format!("internal server error: Guest call failure: {fault}");
        for _ in 0..=harness::MAX_CONCURRENT_CALLS {
            assert_eq!(
                connection.ask(&format!("/validate/{id}"), &plain),
                json!({"uid": plain["request"]["uid"], "allowed": false, "status": {"message": message, "code": 500}})
            );
        }
        assert_serves(&server);
    }
}

#[test]
fn a_module_that_loops_is_stopped_at_its_time_limit() {
    let server = folder_with(&[("accept", ACCEPT, 60), ("loop", LOOP, 1)]).serve(FLAGS);
    assert_eq!(
        server.ask("/validate/loop", &review(PLAIN))["status"],
        json!({"message": "internal server error: the policy ran past its time limit", "code": 500})
    );
    assert_serves(&server);
}

#[test]
fn requests_stuck_in_one_policy_do_not_hold_up_another() {
    let server = folder_with(&[("accept", ACCEPT, 60), ("loop", LOOP, 600)]).serve(FLAGS);
    let body = review(PLAIN).to_string();
    let mut stuck: Vec<_> =
        (0..harness::MAX_CONCURRENT_CALLS + 8).map(|_| server.connect()).collect();
    for connection in &mut stuck {
        connection.begin_post("/validate/loop", &body).send(&body);
    }
    assert_serves(&server);
    assert!(stuck.iter().all(Connection::is_unanswered));
}

#[test]
fn slow_clients_hold_up_nobody_and_are_answered_in_the_end() {
    let server = folder_with(&[("accept", ACCEPT, 60)]).serve(FLAGS);
    let body = review(PLAIN).to_string();
    let (first_half, second_half) = body.split_at(body.len() / 2);
    let mut silent = server.connect();
    let mut in_head = server.connect();
    in_head.send(format!("POST {PATH} HTTP/1.1\r\nContent-Le"));
    let mut in_body: Vec<_> =
        (0..harness::MAX_CONCURRENT_CALLS).map(|_| server.connect()).collect();
    for connection in &mut in_body {
        connection.begin_post(PATH, &body).send(first_half);
    }

    assert_serves(&server);

    for connection in &mut in_body {
        assert_eq!(connection.send(second_half).response()["allowed"], true);
    }
    in_head.send(format!("ngth: {}\r\n\r\n{body}", body.len()));
    assert_eq!(in_head.response()["allowed"], true);
    assert_eq!(silent.send_post(PATH, &body).response()["allowed"], true);
}

#[test]
fn a_client_may_close_its_half_hang_up_or_speak_no_http() {
    let server = folder_with(&[("accept", ACCEPT, 60)]).serve(FLAGS);
    let body = review(PLAIN).to_string();
    let after_the_body = server.connect().send_post(PATH, &body).close_sending_half().response();
    assert_eq!(after_the_body["allowed"], true);
    assert_eq!(
        server.connect().begin_post(PATH, &body).send("{").close_sending_half().reply(),
        (400, json!({"message": "the body ended early", "status": 400}))
    );
    server.connect().send_post(PATH, &body);
    let endless_head = format!("POST {PATH} HTTP/1.1\r\nPadding: {}", "x".repeat(16 << 10));
    assert_eq!(server.connect().send(&endless_head.as_bytes()[..16 << 10]).reply().0, 431);
    assert_eq!(server.connect().send("\0\0\0\r\n\r\n").reply().0, 400);
    assert_serves(&server);
}

#[test]
fn each_of_256_connections_gets_its_own_answers() {
    let server = serve_guard();
    let all_connected = Barrier::new(256);
    let converse = |client: usize, mut connection: Connection| {
        all_connected.wait();
        for round in 0..4 {
            let (user, is_plain) =
                (format!("user-{client}-{round}"), (client + round).is_multiple_of(2));
            let mut review = review(if is_plain { PLAIN } else { FORGED });
            review["request"]["uid"] = json!(user);
            review["request"]["userInfo"]["username"] = json!(user);
            let response = connection.ask("/validate/guard", &review);
            assert_eq!([&response["uid"], &response["allowed"]], [&json!(user), &json!(is_plain)]);
            let message = response["status"]["message"].as_str().unwrap_or_default();
            assert_eq!(message.starts_with(&format!("user \"{user}\" may not")), !is_plain);
        }
    };
    let connections: Vec<_> = (0..256).map(|_| server.connect()).collect();
    thread::scope(|scope| {
        for (client, connection) in connections.into_iter().enumerate() {
            scope.spawn(move || converse(client, connection));
        }
    });
}

#[test]
fn a_body_of_7_mib_is_judged_and_a_larger_one_is_refused_before_it_ends() {
    let server = serve_guard();
    let mut forged = review(FORGED);
    forged["request"]["object"]["metadata"]["annotations"] = json!({"padding": ""});
    let padding = "x".repeat(MAX_BODY_BYTES - forged.to_string().len());
    forged["request"]["object"]["metadata"]["annotations"]["padding"] = json!(padding);
    let body = forged.to_string();
    assert_eq!(body.len(), MAX_BODY_BYTES);

    let path = "/validate/guard";
    let send_as_chunk = || {
        let mut connection = server.connect();
        connection.send_head(path, "Transfer-Encoding: chunked");
        connection.send(format!("{MAX_BODY_BYTES:x}\r\n{body}\r\n"));
        connection
    };
    assert_eq!(server.connect().send_post(path, &body).response()["status"]["code"], 403);
    assert_eq!(send_as_chunk().send("0\r\n\r\n").response()["status"]["code"], 403);

    let too_large = (413, json!({"message": "the body is over 7 MiB", "status": 413}));
    let declared = format!("Content-Length: {}", MAX_BODY_BYTES + 1);
    assert_eq!(server.connect().send_head(path, &declared).reply(), too_large);
    assert_eq!(send_as_chunk().send("1\r\n ").reply(), too_large);
    // Many clients read nothing until they have sent everything.
    assert_eq!(server.connect().send_post(path, &body.repeat(2)).reply(), too_large);
    assert_eq!(server.ask(path, &review(PLAIN))["allowed"], true);
}

#[test]
fn a_signal_closes_the_port_and_finishes_the_requests_in_flight() {
    for signal in ["TERM", "INT"] {
        let mut server = folder_with(&[("accept", ACCEPT, 60), ("loop", LOOP, 1)]).serve(FLAGS);
        let body = review(PLAIN).to_string();
        let [mut idle, mut uploading, mut running] = [(); 3].map(|()| server.connect());
        idle.ask(PATH, &review(PLAIN));
        uploading.begin_post(PATH, &body);
        running.begin_post("/validate/loop", &body).send(&body);

        server.signal(signal);
        server.await_log("stopping: finishing the requests in flight");
        assert!(TcpStream::connect(server.address()).is_err());
        assert_eq!(uploading.send(&body).response()["allowed"], true);
        assert_eq!(running.response()["status"]["code"], 500);
        let (code, log) = server.wait();
        assert_eq!(code, Some(0));
        assert!(!log.contains("still open"), "{log}");
    }
}
