//! Requests for the property tests: each policy's cases and the captured reviews, crossed with each other.

use std::fmt;
use std::sync::{Arc, LazyLock};

use batchwarden_harness::cases::{Case, Outcome};
use batchwarden_harness::lookup::{Cluster, Offline};
use batchwarden_harness::review::AdmissionRequest;
use batchwarden_harness::{Policy, PolicyConfig};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::reviews::captured;
use crate::support::{BUILT, Built};

/// Larger requests test limits, and would take most of the time.
const MAX_SEED_BYTES: usize = 12_000;

static CAPTURED: LazyLock<Vec<AdmissionRequest>> =
    LazyLock::new(|| captured().into_values().collect());

#[derive(Clone)]
pub struct Sample {
    pub built: &'static Built,
    /// `None` for a captured review.
    case: Option<&'static Case>,
    /// What `validate` receives: the request and the settings.
    pub payload: Value,
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, from {:?}: {}", self.built.id, self.case.map(|it| &it.name), self.payload)
    }
}

impl Sample {
    pub fn object(&self) -> &Value {
        &self.payload["request"]["object"]
    }

    pub fn judge(&self) -> Outcome {
        self.judge_text(self.payload.to_string().as_bytes())
    }

    /// The verdict on `payload`, in this sample's cluster.
    pub fn judge_text(&self, payload: &[u8]) -> Outcome {
        let Built { id, module, metadata, .. } = self.built;
        let (config, cluster): (_, Arc<dyn Cluster>) = match self.case {
            Some(case) => (case.config(metadata), case.cluster()),
            None => (self.built.config(), Arc::new(Offline::default())),
        };
        // The settings that count are those in the payload.
        let config = PolicyConfig { settings: Default::default(), ..config };
        let request = serde_json::from_value(self.payload["request"].clone()).unwrap();
        let policy = Policy::load(id, module.clone(), config).unwrap();
        policy.evaluate_payload(payload.to_vec(), &request, cluster).unwrap().into()
    }

    /// The same request for another policy, with the settings that the two share.
    pub fn for_policy(&self, built: &'static Built) -> Self {
        let mut other = Self { built, ..self.clone() };
        let known = &built.metadata.settings_schema().unwrap()["properties"];
        let settings = other.payload["settings"].as_object_mut().unwrap();
        settings.retain(|key, _| known.get(key).is_some());
        other
    }

    pub fn patched(&self, outcome: &Outcome) -> Self {
        let mut patched = self.clone();
        json_patch::patch(&mut patched.payload["request"]["object"], &outcome.patch).unwrap();
        patched
    }
}

/// Well-formed requests with valid settings, about the API groups that the policy is registered for.
fn seeds(built: &'static Built) -> Vec<Sample> {
    let sample = |case, request: &AdmissionRequest, settings| Sample {
        built,
        case,
        payload: json!({"request": request, "settings": settings}),
    };
    let is_sound =
        |case: &&Case| case.expect.invalid_settings.is_none() && case.expect.code != Some(400);
    let is_registered = |request: &&AdmissionRequest| {
        built.metadata.rules.iter().any(|rule| rule.api_groups.contains(&request.kind.group))
    };
    let is_small = |request: &AdmissionRequest| {
        request.object.as_ref().is_some_and(|object| object.get().len() <= MAX_SEED_BYTES)
    };
    let cases = built.cases.iter().filter(is_sound).filter(|case| is_small(&case.request));
    let reviews = CAPTURED.iter().filter(is_registered).filter(|request| is_small(request));
    (cases.map(|case| sample(Some(case), &case.request, json!(case.settings))))
        .chain(reviews.map(|request| sample(None, request, json!({}))))
        .collect()
}

static SEEDS: LazyLock<Vec<Vec<Sample>>> = LazyLock::new(|| BUILT.iter().map(seeds).collect());

/// A seed of one of the chosen policies, with up to two parts of its object taken from other seeds.
pub fn sample(is_chosen: fn(&Built) -> bool) -> impl Strategy<Value = Sample> {
    let pools: Vec<_> = SEEDS.iter().filter(|pool| is_chosen(pool[0].built)).collect();
    (any::<(Index, Index)>(), vec(any::<(Index, Index)>(), 0..3)).prop_map(
        move |((pool, seed), grafts)| {
            let pool = *pool.get(&pools);
            let mut sample = seed.get(pool).clone();
            let kind = sample.payload["request"]["kind"].clone();
            let donors: Vec<_> =
                pool.iter().filter(|donor| donor.payload["request"]["kind"] == kind).collect();
            for (donor, part) in grafts {
                let parts = nodes(donor.get(&donors).object());
                let (pointer, value) = part.get(&parts);
                let graft = json!([{"op": "add", "path": pointer, "value": value}]);
                let graft: json_patch::Patch = serde_json::from_value(graft).unwrap();
                // A part whose parent this object lacks is left out.
                json_patch::patch(&mut sample.payload["request"]["object"], &graft).ok();
            }
            sample
        },
    )
}

/// Every value inside `root`, and `root` itself, by JSON pointer.
pub fn nodes(root: &Value) -> Vec<(String, &Value)> {
    let mut nodes = vec![(String::new(), root)];
    let mut next = 0;
    while let Some((pointer, value)) = nodes.get(next).cloned() {
        let items = value.as_array().into_iter().flatten().enumerate();
        nodes.extend(items.map(|(index, item)| (format!("{pointer}/{index}"), item)));
        let members = value.as_object().into_iter().flatten();
        nodes.extend(members.map(|(key, member)| (format!("{pointer}/{}", escape(key)), member)));
        next += 1;
    }
    nodes
}

pub fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

/// Rich in the values at which arithmetic and parsers break.
pub fn any_json() -> impl Strategy<Value = Value> {
    let edges = json!([
        null,
        true,
        false,
        0,
        -1,
        0.5,
        1e300,
        i32::MIN,
        i32::MAX,
        i64::MIN,
        i64::MAX,
        u64::MAX,
        "",
        "/",
        "-1",
        "true",
        "1e999999999",
        "9223372036854775807Ei",
        "é".repeat(400),
        [],
        {}
    ]);
    let leaf = prop_oneof![
        4 => select(edges.as_array().unwrap().clone()),
        1 => any::<String>().prop_map(Value::from),
    ];
    let nested = leaf.clone().prop_recursive(3, 12, 3, |inner| {
        let key = select(&["name", "metadata", "labels", "spec", "count", "cpu", ""][..]);
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((key, inner), 0..3).prop_map(Value::from_iter),
        ]
    });
    prop_oneof![leaf, nested]
}

/// `value` with keys in another order, spaces and escapes, as `dice` decide.
pub fn respell(value: &Value, dice: &mut impl FnMut() -> u8) -> String {
    let space = if dice() < 32 { "\n\t " } else { "" };
    let text = match value {
        Value::String(text) if dice() < 128 => {
            let units: String = text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
            format!("\"{units}\"")
        }
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| respell(item, dice)).collect();
            format!("[{space}{}]", items.join(","))
        }
        Value::Object(members) => {
            let mut members: Vec<_> = (members.iter())
                .map(|(key, value)| [respell(&json!(key), dice), respell(value, dice)].join(":"))
                .collect();
            members.sort_by_cached_key(|_| dice());
            format!("{{{space}{}}}", members.join(","))
        }
        _ => value.to_string(),
    };
    format!("{space}{text}{space}")
}
