//! A running `batchwarden serve`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use serde_json::Value;

use super::connection::PATIENCE;
use super::{Connection, Folder, first_error};

const LISTENING: &str = "listening on ";

pub struct Server {
    process: Child,
    unread_log: Mutex<Receiver<String>>,
    log: String,
    resume: Sender<()>,
}

/// What the reader of the log does once the server is up.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    ReadsOn,
    HangsUp,
    /// Until [`Server::resume_log`].
    Pauses,
}

impl Folder {
    #[track_caller]
    pub fn serve(&self, flags: &str) -> Server {
        self.serve_after("true", flags, Reader::ReadsOn)
    }

    /// As [`Self::serve`], after a shell has run `setup`.
    #[track_caller]
    pub fn serve_after(&self, setup: &str, flags: &str, reader: Reader) -> Server {
        let mut server = Server::spawn(self, setup, flags, reader).until_listening();
        if reader == Reader::HangsUp {
            server.read_log_until(|_| false);
        }
        server
    }

    /// Why `serve` does not start.
    #[track_caller]
    pub fn refusal_to_serve(&self, flags: &str) -> String {
        let mut server = Server::spawn(self, "true", flags, Reader::ReadsOn);
        assert!(!server.read_log_until(|line| line.contains(LISTENING)), "it started: {flags}");
        let (code, log) = server.wait();
        assert_eq!(code, Some(2), "{log}");
        first_error(&log)
    }
}

impl Server {
    fn spawn(folder: &Folder, setup: &str, flags: &str, reader: Reader) -> Self {
        let port = if flags.contains("--port") { "" } else { "--port 0" };
        let words = format!("serve {port} --readiness-probe-port 0 {flags}");
        let mut process =
            folder.command_after(setup, &words).stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap());
        let ((sender, receiver), (resume, resumed)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            for line in log.lines().map_while(Result::ok) {
                let is_up = line.contains(LISTENING);
                if sender.send(line).is_err() || (is_up && reader == Reader::HangsUp) {
                    break;
                }
                if is_up && reader == Reader::Pauses {
                    resumed.recv().ok();
                }
            }
        });
        Self { process, unread_log: Mutex::new(receiver), log: String::new(), resume }
    }

    pub fn resume_log(&self) {
        self.resume.send(()).unwrap();
    }

    /// Its exit code, without a look at its log.
    pub fn exit_code(mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }

    #[track_caller]
    fn until_listening(mut self) -> Self {
        self.await_log(LISTENING);
        self
    }

    /// False if the log ends first.
    fn read_log_until(&mut self, is_wanted: impl Fn(&str) -> bool) -> bool {
        while let Ok(line) = self.unread_log.get_mut().unwrap().recv_timeout(PATIENCE) {
            self.log += &format!("{line}\n");
            if is_wanted(&line) {
                return true;
            }
        }
        false
    }

    #[track_caller]
    pub fn await_log(&mut self, text: &str) {
        assert!(self.read_log_until(|line| line.contains(text)), "no {text:?} in:\n{}", self.log);
    }

    /// The rest of the first line so far that holds `text`.
    pub fn logged_after(&self, text: &str) -> &str {
        self.log.lines().find_map(|line| line.split_once(text)).unwrap().1
    }

    pub fn url(&self) -> &str {
        self.logged_after(LISTENING)
    }

    pub fn address(&self) -> &str {
        self.url().split_once("://").unwrap().1
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.address())
    }

    /// The `response` to an AdmissionReview, asked on a new connection.
    #[track_caller]
    pub fn ask(&self, path: &str, review: &Value) -> Value {
        self.connect().ask(path, review)
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The exit code and the whole log.
    pub fn wait(mut self) -> (Option<i32>, String) {
        self.read_log_until(|_| false);
        (self.process.wait().unwrap().code(), std::mem::take(&mut self.log))
    }

    pub fn stop(self) -> String {
        self.signal("TERM");
        let (code, log) = self.wait();
        assert_eq!(code, Some(0), "{log}");
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
