//! `serve`, and Kubewarden's policy-server beside it, both with every module and the same `policies.yml`.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use harness::lookup::NoCluster;
use harness::review::{AdmissionRequest, Answer};
use harness::{Policy, PolicyConfig, Runtime, builtin};
use hyper::body::Bytes;
use serde_json::json;
use tokio::task::JoinSet;

use super::budget::Budget;
use super::client::Connection;
use super::meter::{GUARD, GUARD_REVIEWS, GuardReview};
use super::process::{Resident, Running, isolated, resident};
use super::table::{grouped, median, megabytes, print_row};
use super::{burst, large};

const LATENCY_ROUNDS: usize = 50;
const REQUESTS_PER_ROUND: usize = 20;
const CONNECTIONS: usize = 256;
const WARM_UP: Duration = Duration::from_secs(10);
const SOAK: Duration = Duration::from_secs(60);

pub fn measure(
    batchwarden: &Path,
    peer: Option<&Path>,
    budgets: &[Budget],
    scratch: &Path,
) -> Result<()> {
    export_all(batchwarden, scratch)?;
    let mut servers = vec![Server::start(isolated(batchwarden, scratch).arg("serve"), scratch)?];
    if let Some(peer) = peer {
        let mut command = isolated(peer, scratch);
        command.arg("--ignore-kubernetes-connection-failure");
        command.arg("--policies-download-dir").arg(scratch.join("downloads"));
        command.arg("--sigstore-cache-dir").arg(scratch.join("sigstore"));
        // Given no trust file it would ask Sigstore for one.
        let trust = scratch.join("trust.json");
        fs::write(&trust, "{}")?;
        command.env("KUBEWARDEN_SIGSTORE_TRUST_CONFIG_PATH", trust);
        servers.push(Server::start(&mut command, scratch)?);
    }

    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    for review in &GUARD_REVIEWS {
        let medians = tokio.block_on(median_latencies(&servers, review))?;
        let figures = medians.iter().map(|median| format!("{:.2} ms", median.as_secs_f64() * 1e3));
        print_row(&format!("`serve`, median latency for {}", review.title), figures);
    }

    let probes = probes(budgets)?;
    let soaks = servers.iter().map(|server| tokio.block_on(soak(server, &probes)));
    let soaks = soaks.collect::<Result<Vec<_>>>()?;
    let print = |measure, figure: fn(&Soak) -> String| print_row(measure, soaks.iter().map(figure));
    print("Soak, answers", |soak| grouped(soak.answers));
    // With no cluster, policy-server words its failed lookups in its own way.
    print_row("Soak, wrong answers", soaks.first().map(|ours| grouped(ours.wrong)));
    print("Soak, resident memory at the start", |soak| megabytes(soak.at_start.now));
    print("Soak, resident memory at the end", |soak| megabytes(soak.at_end.now));
    print("Peak resident memory, compiling included", |soak| megabytes(soak.at_end.peak));
    let recoveries = servers.iter().map(|server| tokio.block_on(burst::recovery(server.port)));
    let recoveries = recoveries.map(|time| Ok(format!("{} ms", grouped(time?.as_millis() as u64))));
    print_row(
        &format!("First answer after {} abandoned calls", burst::CALLS),
        recoveries.collect::<Result<Vec<_>>>()?,
    );
    ensure!(soaks.first().is_some_and(|ours| ours.wrong == 0), "serve gave wrong answers");
    Ok(())
}

/// On a server of its own, which starts with an empty cache.
pub fn measure_large_jobs(batchwarden: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    export_all(batchwarden, scratch)?;
    let server = Server::start(isolated(batchwarden, scratch).arg("serve"), scratch)?;
    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio.block_on(large::measure(server.port, server.process.0.id()))
}

fn export_all(batchwarden: &Path, scratch: &Path) -> Result<()> {
    let ids: Vec<_> = builtin::ALL.iter().map(|module| module.id).collect();
    let mut export = isolated(batchwarden, scratch);
    let exported = export.arg("export").arg(scratch).args(["--enable", &ids.join(",")]).output()?;
    ensure!(exported.status.success(), "{}", String::from_utf8_lossy(&exported.stderr));
    Ok(())
}

struct Server {
    process: Running,
    port: u16,
}

impl Server {
    fn start(command: &mut Command, scratch: &Path) -> Result<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let log = scratch.join(format!("{port}.log"));
        let log_file = File::create(&log)?;
        command.args([
            "--addr",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--readiness-probe-port",
            "0",
        ]);
        command.arg("--policies").arg(scratch.join("policies.yml"));
        let mut process = Running(command.stdout(log_file.try_clone()?).stderr(log_file).spawn()?);
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            ensure!(process.0.try_wait()?.is_none(), "{command:?}: {}", fs::read_to_string(&log)?);
            thread::sleep(Duration::from_millis(100));
        }
        Ok(Self { process, port })
    }
}

/// The servers take turns, so that noise falls on them alike.
async fn median_latencies(servers: &[Server], review: &GuardReview) -> Result<Vec<Duration>> {
    let body = Bytes::from(review.body()?);
    let mut series = Vec::new();
    for server in servers {
        series.push((Connection::open(server.port).await?, Vec::new()));
    }
    for _ in 0..LATENCY_ROUNDS {
        for (connection, samples) in &mut series {
            for _ in 0..REQUESTS_PER_ROUND {
                let start = Instant::now();
                let answer = connection.validate(GUARD, body.clone()).await?;
                samples.push(start.elapsed());
                let allowed = answer.pointer("/response/allowed");
                ensure!(allowed == Some(&json!(review.is_allowed)), "a wrong answer: {answer}");
            }
        }
    }
    Ok(series.into_iter().map(|(_, samples)| median(samples)).collect())
}

/// A request, and the answer that its module gives outside any server.
struct Probe {
    policy: &'static str,
    request: AdmissionRequest,
    answer: Answer,
}

/// Every module's usual and tenfold request, and the guard's captured ones.
fn probes(budgets: &[Budget]) -> Result<Arc<[Probe]>> {
    let (runtime, mut probes) = (Runtime::new()?, Vec::new());
    for Budget { module, cases, .. } in budgets {
        let config = PolicyConfig::requested_by(&module.metadata()?);
        let policy = Policy::load(module.id, runtime.compile(&module.wasm()?)?, config)?;
        let captured =
            GUARD_REVIEWS.iter().filter(|_| module.id == GUARD).map(GuardReview::request);
        for request in cases.iter().take(2).map(|case| Ok(case.request.clone())).chain(captured) {
            let request = request?;
            let answer = policy.evaluate(&request, Arc::new(NoCluster))?;
            probes.push(Probe { policy: module.id, request, answer });
        }
    }
    Ok(probes.into())
}

struct Soak {
    answers: u64,
    wrong: u64,
    at_start: Resident,
    at_end: Resident,
}

async fn soak(server: &Server, probes: &Arc<[Probe]>) -> Result<Soak> {
    let start = tokio::time::Instant::now() + WARM_UP;
    let mut clients = JoinSet::new();
    for client in 0..CONNECTIONS {
        let connection = Connection::open(server.port).await?;
        clients.spawn(keep_asking(client, connection, probes.clone(), (start + SOAK).into_std()));
    }
    tokio::time::sleep_until(start).await;
    let at_start = resident(server.process.0.id())?;
    tokio::time::sleep_until(start + SOAK).await;
    let mut soak =
        Soak { answers: 0, wrong: 0, at_start, at_end: resident(server.process.0.id())? };
    for counts in clients.join_all().await {
        let (answers, wrong) = counts?;
        soak.answers += answers;
        soak.wrong += wrong;
    }
    Ok(soak)
}

/// Counts the answers, and the wrong ones. No two requests share a uid, so another's answer is wrong too.
async fn keep_asking(
    client: usize,
    mut connection: Connection,
    probes: Arc<[Probe]>,
    end: Instant,
) -> Result<(u64, u64)> {
    let (mut answers, mut wrong) = (0, 0);
    for probe in probes.iter().cycle().skip(client).take_while(|_| Instant::now() < end) {
        let uid = format!("{client}-{answers}");
        let request =
            serde_json::to_string(&AdmissionRequest { uid: uid.clone(), ..probe.request.clone() })?;
        let review = format!(
            r#"{{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":{request}}}"#
        );
        let answer = connection.validate(probe.policy, review.into()).await?;
        answers += 1;
        wrong += u64::from(answer != probe.answer.to_review(&uid)?);
    }
    Ok((answers, wrong))
}
