//! `serve` bounds what waits for a policy, and drops what nobody waits for.

use serde_json::json;

use crate::support::modules::{ACCEPT, LOOP, folder_with};
use crate::support::{Connection, PLAIN, Reader, Server, review};

const STUCK: &str = "/validate/loop";
const MAX_CALLS: usize = 600;

fn serve() -> Server {
    folder_with(&[("accept", ACCEPT, 60), ("loop", LOOP, 600)]).serve("--policies policies.yml")
}

fn busy() -> (u16, serde_json::Value) {
    (503, json!({"message": "too many calls wait for this policy", "status": 503}))
}

/// Returns once the server has taken up so many calls.
fn burst(server: &Server, calls: usize, body: &str) -> Vec<Connection> {
    let mut connections: Vec<_> = (0..calls).map(|_| server.connect()).collect();
    for connection in &mut connections {
        connection.begin_post(STUCK, body).send(body);
    }
    connections
}

/// Whether a call is let in. One that is waits for its turn until its own timeout.
fn is_let_in(server: &Server, body: &str) -> bool {
    match server.connect().send_post(&format!("{STUCK}?timeout=1s"), body).reply() {
        (408, _) => true,
        refusal => {
            assert_eq!(refusal, busy());
            false
        }
    }
}

#[test]
fn calls_past_the_count_are_refused_until_the_clients_of_others_go() {
    let (mut server, body) = (serve(), review(PLAIN).to_string());
    let waiting = burst(&server, MAX_CALLS, &body);
    assert!(!is_let_in(&server, &body));
    server.await_log(r#"no verdict: too many calls wait for this policy policy="loop" status=503"#);
    assert_eq!(server.ask("/validate/accept", &review(PLAIN))["allowed"], true);
    drop(waiting);
    assert!((0..100).any(|_| is_let_in(&server, &body)));
}

#[test]
fn calls_past_the_bytes_are_refused_until_the_clients_of_others_go() {
    let server = serve();
    let _running = burst(&server, harness::MAX_CONCURRENT_CALLS, &review(PLAIN).to_string());
    let body = review(PLAIN).to_string() + &" ".repeat(6 << 20);
    let mut waiting = burst(&server, 5, &body);
    // A body that is still arriving may lose its place to the call that asks.
    while is_let_in(&server, &body) {
        assert!(waiting.len() < 20);
        waiting.extend(burst(&server, 1, &body));
    }
    drop(waiting);
    assert!((0..100).any(|_| is_let_in(&server, &body)));
}

#[test]
fn large_calls_that_hang_in_one_policy_leave_a_turn_to_another() {
    let server = serve();
    let body = review(PLAIN).to_string() + &" ".repeat(1 << 20);
    let _stuck = burst(&server, 8, &body);
    assert_eq!(server.connect().send_post("/validate/accept", &body).response()["allowed"], true);
}

#[test]
fn a_connection_takes_one_descriptor_and_clients_past_the_limit_wait_their_turn() {
    let folder = folder_with(&[("accept", ACCEPT, 60)]);
    let mut server =
        folder.serve_after("ulimit -n 400", "--policies policies.yml", Reader::ReadsOn);
    let body = review(PLAIN).to_string();
    let mut clients: Vec<_> = (0..500).map(|_| server.connect()).collect();
    for client in &mut clients {
        client.send_post("/validate/accept", &body);
    }
    server.await_log(" connections are open, so further clients wait");
    for client in &mut clients[..205] {
        assert_eq!(client.response()["allowed"], true);
    }
    assert!(clients[499].is_unanswered());
    assert_eq!(
        Connection::open(server.logged_after("readiness on http://")).get("/readiness"),
        200
    );

    clients.drain(..205);
    for mut client in clients {
        assert_eq!(client.response()["allowed"], true);
    }
}
