//! `serve` says in its log why a call got no verdict, and never waits for the log's reader.

use serde_json::json;

use crate::support::modules::{TRAP, folder_with};
use crate::support::{PLAIN, Reader, Server, review};

const PATH: &str = "/validate/trap";

fn serve(reader: Reader) -> Server {
    folder_with(&[("trap", TRAP, 60)]).serve_after("true", "--policies policies.yml", reader)
}

/// More denials than the pipe and the log's queue hold together.
fn flood(server: &Server) {
    let mut request = review(PLAIN);
    request["request"]["object"] = json!({});
    request["request"]["name"] = json!("a".repeat(250));
    let mut connection = server.connect();
    for _ in 0..5000 {
        assert_eq!(connection.ask(PATH, &request)["allowed"], false);
    }
}

#[test]
fn a_log_that_nobody_reads_any_more_changes_no_answer() {
    let server = serve(Reader::HangsUp);
    assert_eq!(server.ask(PATH, &review(PLAIN))["allowed"], false);
    server.stop();
}

#[test]
fn a_reader_that_pauses_holds_up_no_request_and_no_stop() {
    let server = serve(Reader::Pauses);
    flood(&server);
    server.signal("TERM");
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_reader_that_comes_back_is_told_what_it_missed() {
    let mut server = serve(Reader::Pauses);
    flood(&server);
    server.resume_log();
    server.await_log("lines, since the log was not read in time");
}

#[test]
fn a_call_without_a_verdict_is_logged_and_a_name_is_no_command_there() {
    let mut server = serve(Reader::ReadsOn);
    assert_eq!(server.connect().send_post("/validate/gone", "{}").reply().0, 404);
    server.await_log(r#"WARN no verdict: unknown policy: gone policy="gone" status=404"#);

    let mut request = review(PLAIN);
    request["request"]["name"] = json!("##[error]a");
    server.ask(PATH, &request);
    server.await_log(r#"name="\u{23}#[error]a""#);
}
