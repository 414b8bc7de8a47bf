//! The request view and strict settings, under a policy that uses every way of reading.
//! Whatever the payload, the answer is one that Kubewarden can read and a terminal can show.

#![no_main]

use batchwarden_shared::fleet::{LabelKey, TrustedWriters, WorkloadKind};
use batchwarden_shared::json::{Draft, Json, differences};
use batchwarden_shared::kube::field::Path;
use batchwarden_shared::kube::text::{Offenders, Quoted};
use batchwarden_shared::policy::entry;
use batchwarden_shared::policy::settings::SettingsError;
use batchwarden_shared::{Change, Denial, ObjectMeta, Policy, Request, Verdict, view};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    let output = entry::validate::<Probe>("probe", payload);
    // A mutation copies the object's strings byte for byte, valid UTF-8 or not.
    let answer: Answer = serde_json::from_slice(&output).unwrap();
    assert_eq!(answer.accepted, answer.code.is_none());
    assert_eq!(answer.accepted, answer.message.is_none());
    assert!(answer.accepted || answer.mutated_object.is_none());
    assert_printable(answer.message);
    if serde_json::from_slice::<IgnoredAny>(payload).is_err() {
        assert_eq!(answer.code, Some(400));
    }

    let answer: SettingsAnswer =
        serde_json::from_slice(&entry::validate_settings::<Probe>(payload)).unwrap();
    assert_eq!(answer.valid, answer.message.is_none());
    assert_printable(answer.message);
});

fn assert_printable(message: Option<String>) {
    let message = message.unwrap_or_default();
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[derive(Deserialize)]
struct Answer {
    accepted: bool,
    code: Option<u16>,
    message: Option<String>,
    mutated_object: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct SettingsAnswer {
    valid: bool,
    message: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Probe {
    label_key: LabelKey,
    trusted_writers: TrustedWriters,
    max_replicas: Option<i32>,
    suspend: bool,
    scopes: Vec<Scope>,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
enum Scope {
    Status,
}

view! {
    struct Object<'a> {
        metadata: ObjectMeta<'a> = "metadata",
        spec: Spec = "spec",
    }

    struct Spec {
        replicas: Option<i32> = "replicas",
        deadline: i64 = "activeDeadlineSeconds",
        suspend: bool = "suspend",
    }
}

impl Policy for Probe {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.label_key.check()?;
        self.trusted_writers.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let is_in_scope = request.sub_resource.is_empty() || self.scopes.contains(&Scope::Status);
        let Some(kind) = WorkloadKind::of(request).filter(|_| is_in_scope) else {
            return Ok(Verdict::accept());
        };
        match request.change::<Json<'a>>()? {
            Change::Create(new) => self.on_create(kind, new),
            Change::Update { old, new } if !self.trusted_writers.include(&request.user) => {
                let mut changes = Offenders::default();
                differences(old, new, &mut |steps| {
                    changes.add(|| Path::new("object").follow(steps).to_string());
                });
                Err(Denial::forbidden(changes.join(", ")))
            }
            _ => Ok(Verdict::accept()),
        }
    }
}

impl Probe {
    fn on_create<'a>(&self, kind: WorkloadKind, new: Json<'a>) -> Result<Verdict<'a>, Denial> {
        let Object { metadata, spec } = new.read()?;
        if spec.replicas > self.max_replicas || spec.deadline < 0 {
            return Err(Denial::invalid(Quoted(&metadata.name).to_string()));
        }
        let owner = metadata.controller().map_or("", |owner| &owner.name);
        let mut draft = Draft::of(new);
        for (place, label) in kind.places().iter().zip(kind.labels(new, &self.label_key)?) {
            draft.at(place.0)?.set(&[&self.label_key], label.as_deref().unwrap_or(owner))?;
        }
        draft.set(&["spec", "suspend"], spec.suspend || self.suspend)?;
        draft.push(&["metadata", "finalizers"], metadata.annotations.get("a").unwrap_or("b"))?;
        Ok(Verdict::mutate(draft))
    }
}
