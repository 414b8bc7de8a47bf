//! HTTP on a bare socket, so that a test can stop anywhere in a request.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// Only there so that a hang fails the test.
pub const PATIENCE: Duration = Duration::from_secs(300);

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    pub fn send_head(&mut self, path: &str, headers: &str) -> &mut Self {
        self.send(format!("POST {path} HTTP/1.1\r\nHost: test\r\n{headers}\r\n\r\n"))
    }

    pub fn send_post(&mut self, path: &str, body: &str) -> &mut Self {
        self.send_head(path, &format!("Content-Length: {}", body.len())).send(body)
    }

    /// Returns once the server has taken up the request and waits for its body.
    pub fn begin_post(&mut self, path: &str, body: &str) -> &mut Self {
        self.send_head(path, &format!("Expect: 100-continue\r\nContent-Length: {}", body.len()));
        assert_eq!(self.reply().0, 100);
        self
    }

    pub fn close_sending_half(&mut self) -> &mut Self {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
        self
    }

    /// The status, and the body as JSON or null.
    pub fn reply(&mut self) -> (u16, Value) {
        let lines = self.0.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        (status, serde_json::from_slice(&body).unwrap_or_default())
    }

    /// The `response` in the reply, which must be an AdmissionReview.
    #[track_caller]
    pub fn response(&mut self) -> Value {
        let (status, mut body) = self.reply();
        assert_eq!((status, &body["kind"]), (200, &"AdmissionReview".into()), "{body}");
        body["response"].take()
    }

    pub fn is_unanswered(&self) -> bool {
        self.0.get_ref().set_nonblocking(true).unwrap();
        let peeked = self.0.get_ref().peek(&mut [0]);
        self.0.get_ref().set_nonblocking(false).unwrap();
        peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    pub fn get(&mut self, path: &str) -> u16 {
        self.send(format!("GET {path} HTTP/1.1\r\nHost: test\r\n\r\n")).reply().0
    }

    #[track_caller]
    pub fn ask(&mut self, path: &str, review: &Value) -> Value {
        self.send_post(path, &review.to_string()).response()
    }
}
