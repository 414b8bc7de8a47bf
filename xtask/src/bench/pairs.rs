//! Grows each two parts of a module's cases together. A loop over one part inside a loop over another is linear in either alone.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};
use harness::builtin::Builtin;
use harness::cases::{self, Case};
use harness::lookup::Host;
use harness::{Module, Runtime};
use serde_json::{Map, Value, json};

const ITEMS: usize = 200;
const CHARACTERS: usize = 4000;

/// A suspect is grown by this factor again. A sum then costs about that many times more, and a product its square.
const SECOND_LOOK: usize = 4;

/// Larger cases test limits.
const MAX_SEED_BYTES: usize = 4000;

/// A list, a map of scalars or a text, by its pointer.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Part {
    pointer: String,
    is_text: bool,
}

/// One case, ready to be grown.
struct Seed<'a> {
    module: &'a Module,
    host: Host,
    payload: Value,
}

/// Each pair of parts that costs more than twice what the two cost alone. A pair is tried in the first case that has it.
fn products(builtin: &'static Builtin, metered: &Runtime) -> Result<Vec<String>> {
    let (module, metadata) = (metered.compile(&builtin.wasm()?)?, builtin.metadata()?);
    let (mut tried, mut found) = (HashSet::new(), Vec::new());
    for case in cases::load_folder(&crate::repository::root().join("policies").join(builtin.id))? {
        let Some(object) = small_object(&case) else { continue };
        let host = Host::new(case.config(&metadata).grants, case.cluster());
        let seed = Seed {
            module: &module,
            host,
            payload: json!({"request": case.request, "settings": case.settings}),
        };
        let parts = parts(&object, "");
        let mut alone = vec![None; parts.len()];
        let mut cost_alone = |index: usize, part| -> Result<u64> {
            let known = alone.get_mut(index).context("no such part")?;
            Ok(*known.insert(known.map_or_else(|| seed.cost(&[part], 1), Ok)?))
        };
        for (first, one) in parts.iter().enumerate() {
            for (second, other) in parts.iter().enumerate().skip(first + 1) {
                // What lies inside a list grows with it, so the input itself is then a product.
                let is_nested = other.pointer.starts_with(&format!("{}/", one.pointer));
                let pair = (
                    case.request.kind.kind.clone(),
                    case.request.operation.as_str(),
                    one.clone(),
                    other.clone(),
                );
                if is_nested || (one.is_text && other.is_text) || !tried.insert(pair) {
                    continue;
                }
                let (together, apart) = (
                    seed.cost(&[one, other], 1)?,
                    cost_alone(first, one)? + cost_alone(second, other)?,
                );
                // One part alone may end the rule early, so a high cost is only a suspicion.
                let linear_bound = together * SECOND_LOOK as u64 * 3 / 2;
                if together > 2 * apart && seed.cost(&[one, other], SECOND_LOOK)? > linear_bound {
                    found.push(format!(
                        "{}, {:?}: {} with {}: {together}, not {apart}",
                        builtin.id, case.name, one.pointer, other.pointer
                    ));
                }
            }
        }
    }
    Ok(found)
}

fn small_object(case: &Case) -> Option<Value> {
    let text = case.request.object.as_ref()?.get();
    serde_json::from_str(text).ok().filter(|_| text.len() <= MAX_SEED_BYTES)
}

/// The outer before the inner. Of a list, only the last item is entered.
fn parts(value: &Value, pointer: &str) -> Vec<Part> {
    let own = |is_text| Part { pointer: pointer.to_owned(), is_text };
    match value {
        Value::String(_) if !matches!(pointer, "/apiVersion" | "/kind") => vec![own(true)],
        Value::Array(items) => {
            let last = items.iter().enumerate().next_back();
            last.map(|(index, item)| {
                [vec![own(false)], parts(item, &format!("{pointer}/{index}"))].concat()
            })
            .unwrap_or_default()
        }
        Value::Object(members) => {
            let has_own_keys = [
                "labels",
                "annotations",
                "Labels",
                "Selector",
                "limits",
                "requests",
                "flavors",
                "Usage",
            ];
            let own = has_own_keys.iter().any(|name| pointer.ends_with(name)).then(|| own(false));
            let inner = members
                .iter()
                .flat_map(|(key, it)| parts(it, &format!("{pointer}/{}", key.replace('/', "~1"))));
            own.into_iter().chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

impl Seed<'_> {
    /// With these parts grown in the object and in its stored self.
    fn cost(&self, parts: &[&Part], scale: usize) -> Result<u64> {
        let mut payload = self.payload.clone();
        let mut grown = Vec::new();
        for (holder, part) in
            ["object", "oldObject"].iter().flat_map(|it| parts.iter().map(move |part| (it, part)))
        {
            if let Some(value) = payload.pointer_mut(&format!("/request/{holder}{}", part.pointer))
            {
                // As text, since a large value takes an unoptimised test long to write.
                let mark = json!(format!("grown part {}", grown.len()));
                grown.push((mark.to_string(), grow(&std::mem::replace(value, mark), scale)));
            }
        }
        let payload = grown
            .iter()
            .fold(payload.to_string(), |text, (mark, part)| text.replacen(mark, part, 1));
        let output = self.module.call(
            "validate",
            payload.into_bytes(),
            self.host.clone(),
            Duration::from_secs(60),
        )?;
        output.instructions.context("the module is not metered")
    }
}

/// As JSON. Each copy has a name of its own.
fn grow(value: &Value, scale: usize) -> String {
    const NUMBER: &str = "copy-number";
    let numbered = |text: &str| json!(format!("{text}{NUMBER}"));
    let copies = |copy: String| {
        (0..ITEMS * scale)
            .map(|number| format!(",{}", copy.replace(NUMBER, &number.to_string())))
            .collect::<String>()
    };
    let written = value.to_string();
    let more = match value {
        Value::String(_) => "a".repeat(CHARACTERS * scale),
        Value::Array(items) => {
            let mut item = items.last().cloned().unwrap_or_default();
            let name = if item.is_string() { Some(&mut item) } else { item.get_mut("name") };
            name.into_iter().for_each(|name| *name = numbered(name.as_str().unwrap_or_default()));
            items.first().map(|_| copies(item.to_string())).unwrap_or_default()
        }
        _ => {
            let last = value.as_object().and_then(|members| Map::iter(members).next_back());
            last.map(|(key, member)| copies(format!("{}:{member}", numbered(key))))
                .unwrap_or_default()
        }
    };
    match written.split_at_checked(written.len() - 1) {
        Some((open, end)) => format!("{open}{more}{end}"),
        None => written,
    }
}

#[test]
fn no_module_costs_the_product_of_two_sizes() {
    let metered = Runtime::metered().unwrap();
    let found =
        harness::builtin::ALL.iter().flat_map(|builtin| products(builtin, &metered).unwrap());
    assert_eq!(found.collect::<Vec<_>>().join("\n"), "");
}
