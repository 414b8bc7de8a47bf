//! The same manifests go to `batchwarden check` and to a hub's API server, which must agree.

mod scenarios;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use batchwarden_e2e::objects::{LABEL, QUEUE_LABEL, text, with};
use batchwarden_e2e::{ControlPlane, Options, Server, batchwarden, eventually, run};
use harness::yaml::{self, Dialect};
use serde_json::{Value, json};

use scenarios::{Scenario, Step};

const HUB: [&str; 2] = ["--enable", "kueue-job-defaults,managed-pod-gate"];

#[test]
fn verdicts_mutations_and_pods_agree() -> Result<()> {
    let crds = &["grove.io", "kueue.x-k8s.io"];
    let plane = ControlPlane::start(Options { crds, schemaless: true, ..Options::default() })?;
    // Without a Node, a DaemonSet asks for no Pod.
    plane
        .admin
        .create(&json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}))?
        .ok()?;
    let _server = Server::builtin(&plane, &HUB)?;

    let scenarios = scenarios::all();
    let mut trials: Vec<_> =
        scenarios.iter().map(|scenario| Trial::new(&plane, scenario)).collect::<Result<_>>()?;
    // Round by round, so that the controllers work on all scenarios at once.
    for round in
        [Trial::create, Trial::observe, Trial::update, Trial::observe, Trial::start, Trial::observe]
    {
        for trial in &mut trials {
            round(trial).with_context(|| trial.scenario.namespace)?;
        }
    }
    let seen: Vec<_> = trials.iter().flat_map(|trial| &trial.seen).collect();
    for outcome in ["admitted", "mutated", "denied", "Pods", "refused Pods", "no Pods"] {
        let count = seen.iter().filter(|seen| ***seen == outcome).count();
        println!("{outcome}: {count}");
        ensure!(count >= 5, "too few scenarios end in {outcome}");
    }
    Ok(())
}

/// What `check` says of the controllers.
#[derive(Clone)]
enum Forecast {
    NoPods,
    Pods,
    /// With this message.
    Refused(String),
}

/// One scenario, in a namespace of its own.
struct Trial<'a> {
    plane: &'a ControlPlane,
    scenario: &'a Scenario,
    stored: Value,
    /// The manifests as `check` mutates them, each on top of the one before.
    predicted: Value,
    now: Option<Forecast>,
    once_started: Option<Forecast>,
    known_pods: BTreeSet<String>,
    seen: Vec<&'static str>,
}

impl<'a> Trial<'a> {
    fn new(plane: &'a ControlPlane, scenario: &'a Scenario) -> Result<Self> {
        plane.namespace(scenario.namespace)?;
        let trial = Self {
            plane,
            scenario,
            stored: Value::Null,
            predicted: Value::Null,
            now: None,
            once_started: None,
            known_pods: BTreeSet::new(),
            seen: Vec::new(),
        };
        for object in &scenario.context {
            plane.admin.create(&trial.in_namespace(object))?.ok()?;
        }
        Ok(trial)
    }

    fn in_namespace(&self, manifest: &Value) -> Value {
        let is_cluster_scoped =
            matches!(text(manifest, "/kind"), "ClusterQueue" | "ResourceFlavor");
        let namespace = (!is_cluster_scoped).then_some(self.scenario.namespace);
        with(manifest, json!({"metadata": {"namespace": namespace}}))
    }

    fn create(&mut self) -> Result<()> {
        self.submit(&self.scenario.create, None)
    }

    fn update(&mut self) -> Result<()> {
        let Scenario { create, update, .. } = self.scenario;
        update.iter().try_for_each(|update| self.submit(update, Some(create)))
    }

    fn check(&self, step: &Step, old: Option<&Step>, flags: &[&str]) -> Result<String> {
        let mut command = batchwarden();
        command.current_dir(self.plane.file("")).arg("check").args(HUB).args(flags);
        command.args(["-n", self.scenario.namespace, "--context", "context.yaml", "new.yaml"]);
        let context = json!({"apiVersion": "v1", "kind": "List", "items": self.scenario.context});
        fs::write(self.plane.file("context.yaml"), yaml::to_string(&context)?)?;
        fs::write(self.plane.file("new.yaml"), yaml::to_string(&step.manifest)?)?;
        command.args(["--as", step.user.name, "--as-group", step.user.group]);
        if let Some(Step { user, manifest }) = old {
            fs::write(self.plane.file("old.yaml"), yaml::to_string(manifest)?)?;
            command.args([
                "--old",
                "old.yaml",
                "--old-as",
                user.name,
                "--old-as-group",
                user.group,
            ]);
        }
        command.args(self.scenario.is_client_side.then_some("--client-side-apply"));
        let output = command.output()?;
        ensure!(
            matches!(output.status.code(), Some(0 | 1)),
            "{}",
            String::from_utf8(output.stderr)?
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    /// The stored object, or the refusal. It sends the file that `check` has just read.
    fn send(&self, Step { user, manifest }: &Step) -> Result<Value> {
        let mut kubectl = self.plane.client("kubectl");
        kubectl.args(match self.scenario {
            Scenario { update: None, .. } => &["create"][..],
            Scenario { is_client_side: true, .. } => &["apply"],
            _ => &["apply", "--server-side"],
        });
        kubectl.args([
            "--as",
            user.name,
            "--as-group",
            user.group,
            "--validate=false",
            "-o",
            "json",
        ]);
        kubectl.args(["-n", self.scenario.namespace, "-f"]).arg(self.plane.file("new.yaml"));
        serde_json::from_str(&run(&mut kubectl)?).with_context(|| manifest.to_string())
    }

    fn submit(&mut self, step: &Step, old: Option<&Step>) -> Result<()> {
        let report: Value = serde_json::from_str(&self.check(step, old, &["-o", "json"])?)?;
        let result = &report["results"][0];
        match (self.send(step), denial(result)) {
            (Ok(stored), None) => self.stored = stored,
            (Err(refusal), Some(message)) if format!("{refusal:#}").contains(message) => {
                self.seen.push("denied");
                return Ok(());
            }
            (reply, _) => anyhow::bail!("the API server answers {reply:?}, and check {result:#}"),
        }
        let mutated = self.check(step, old, &["--no-expand", "-o", "yaml"])?;
        self.predicted = with(&self.predicted, yaml::from_str(&mutated, Dialect::Kubectl)?);
        let [stored, predicted] = [&self.stored, &self.predicted].map(what_policies_set);
        ensure!(stored == predicted, "stored {stored}, predicted {predicted}");
        let mut findings = result["findings"].as_array().into_iter().flatten();
        let mutates = findings.any(|finding| finding["effect"] == "mutate");
        self.seen.push(if mutates { "mutated" } else { "admitted" });

        let last = result["derived"].as_array().and_then(|derived| derived.last());
        let forecast = last.map_or(Forecast::NoPods, |last| {
            denial(last).map_or(Forecast::Pods, |message| Forecast::Refused(message.to_owned()))
        });
        (self.now, self.once_started) = match last.filter(|last| !last["once"].is_null()) {
            Some(_) => (Some(Forecast::NoPods), Some(forecast)),
            None => (Some(forecast), None),
        };
        Ok(())
    }

    /// Resumes or scales up what was waiting.
    fn start(&mut self) -> Result<()> {
        ensure!(self.new_pods()?.is_empty(), "Pods that check did not foresee");
        self.now = self.once_started.take();
        if self.now.is_some() {
            let spec = match text(&self.stored, "/kind") {
                "Job" => json!({"suspend": false, "parallelism": 1}),
                _ => json!({"paused": false, "replicas": 1}),
            };
            self.plane.trusted_writer().patch(&self.stored, json!({"spec": spec}))?.ok()?;
        }
        Ok(())
    }

    fn new_pods(&self) -> Result<BTreeSet<String>> {
        let pods = self.plane.admin.list("v1", "Pod", Some(self.scenario.namespace))?;
        let made = pods.iter().filter(|pod| pod["metadata"]["ownerReferences"].is_array());
        let names = made.map(|pod| text(pod, "/metadata/name").to_owned());
        Ok(names.filter(|name| !self.known_pods.contains(name)).collect())
    }

    /// Every later round looks again for Pods that were not to come.
    fn observe(&mut self) -> Result<()> {
        match self.now.take() {
            Some(Forecast::Pods) => {
                let pods = eventually("Pods", || {
                    Some(self.new_pods()?).filter(|pods| !pods.is_empty()).context("none yet")
                })?;
                self.known_pods.extend(pods);
                self.seen.push("Pods");
            }
            Some(Forecast::Refused(message)) => {
                eventually("an Event with the refusal", || {
                    let events =
                        self.plane.admin.list("v1", "Event", Some(self.scenario.namespace))?;
                    ensure!(events.iter().any(|event| text(event, "/message").contains(&message)));
                    Ok(())
                })?;
                self.seen.push("refused Pods");
            }
            Some(Forecast::NoPods) => self.seen.push("no Pods"),
            None => {}
        }
        ensure!(self.new_pods()?.is_empty(), "Pods that check did not foresee");
        Ok(())
    }
}

fn denial(request: &Value) -> Option<&str> {
    let mut findings = request["findings"].as_array()?.iter();
    findings.find(|finding| finding["effect"] == "deny")?["message"].as_str()
}

fn what_policies_set(object: &Value) -> Value {
    let (spec, job) = (&object["spec"], &object["spec"]["jobTemplate"]);
    let labels = [object, &spec["template"], job, &job["spec"]["template"]]
        .map(|holder| [LABEL, QUEUE_LABEL].map(|key| holder["metadata"]["labels"][key].clone()));
    json!({"labels": labels, "finalizers": object["metadata"]["finalizers"],
           "suspend": spec["suspend"] == true, "preemption": spec["preemption"]})
}
