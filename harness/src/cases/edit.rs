//! Objects as small edits to a minimal one.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use crate::yaml;

/// What all the `$repeat`s of one file may add up to, in bytes of JSON.
const MAX_REPEATED_BYTES: usize = 64 << 20;

pub fn apply(base: &Value, edits: Map<String, Value>) -> Result<Value> {
    let mut object = base.clone();
    for (path, value) in edits {
        steps(&path)
            .and_then(|steps| set(&mut object, &steps, value))
            .with_context(|| format!("the edit {path:?}"))?;
    }
    Ok(object)
}

/// `a.b[c.d][0]` is `a`, `b`, `c.d`, `0`.
fn steps(path: &str) -> Result<Vec<&str>> {
    let mut steps = Vec::new();
    let mut rest = path;
    while !rest.is_empty() {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) => {
                let (key, after) = inside.split_once(']').context("a [ is not closed")?;
                (unquoted(key), after)
            }
            None => {
                let end = rest.find(['.', '[']).unwrap_or(rest.len());
                let (key, after) = rest.split_at_checked(end).unwrap_or((rest, ""));
                let is_label = matches!(steps[..], [.., "metadata", "labels" | "annotations"]);
                ensure!(
                    !(is_label && after.starts_with('.')),
                    "a key with a dot in it goes in brackets: [{rest}]"
                );
                (unquoted(key), after)
            }
        };
        steps.push(step);
        rest = after.strip_prefix('.').unwrap_or(after);
    }
    ensure!(steps.len() <= yaml::MAX_DEPTH, "it has more than {} steps", yaml::MAX_DEPTH);
    Ok(steps)
}

/// People write `labels["a/b"]` as they would in jq or CEL.
fn unquoted(key: &str) -> &str {
    let inside = |quote| key.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(key)
}

fn set(target: &mut Value, steps: &[&str], value: Value) -> Result<()> {
    let Some((step, rest)) = steps.split_first() else {
        *target = value;
        return Ok(());
    };
    if target.is_null() {
        *target = if *step == "0" { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
    }
    let is_removal = rest.is_empty() && value.is_null();
    match target {
        Value::Object(members) if is_removal => drop(members.shift_remove(*step)),
        Value::Object(members) => set(members.entry(*step).or_insert(Value::Null), rest, value)?,
        Value::Array(items) => {
            let index: usize =
                step.parse().with_context(|| format!("{step:?} is not an index of the list"))?;
            if index == items.len() {
                items.push(Value::Null);
            }
            set(
                items.get_mut(index).with_context(|| format!("the list has no item {index}"))?,
                rest,
                value,
            )?;
            if is_removal {
                items.remove(index);
            }
        }
        _ => bail!("{step:?} lies inside something that is neither a map nor a list"),
    }
    Ok(())
}

pub fn expand_repeats(mut value: Value) -> Result<Value> {
    expand(&mut value, &mut 0)?;
    Ok(value)
}

fn expand(value: &mut Value, repeated_bytes: &mut usize) -> Result<()> {
    let members = match value {
        Value::Array(items) => {
            return items.iter_mut().try_for_each(|item| expand(item, repeated_bytes));
        }
        Value::Object(members) => members,
        _ => return Ok(()),
    };
    members.values_mut().try_for_each(|member| expand(member, repeated_bytes))?;
    let Some(count) = members.shift_remove("$repeat") else { return Ok(()) };
    let count: usize = yaml::from_value(count).context("$repeat")?;
    let usage = "$repeat takes one of text (a string), item, or entry (a map)";
    let (form, pattern) = members.iter().next().filter(|_| members.len() == 1).context(usage)?;
    let written = pattern.to_string();
    *repeated_bytes = repeated_bytes.saturating_add(count.saturating_mul(written.len()));
    ensure!(
        *repeated_bytes <= MAX_REPEATED_BYTES,
        "$repeat makes more than {} MiB",
        MAX_REPEATED_BYTES >> 20
    );

    let copies = (0..count)
        .map(|index| serde_json::from_str::<Value>(&written.replace("{i}", &index.to_string())));
    *value = match (form.as_str(), pattern) {
        ("text", Value::String(text)) => Value::String(text.repeat(count)),
        ("item", _) => copies.collect::<Result<_, _>>()?,
        ("entry", Value::Object(_)) => {
            let maps: Vec<Value> = copies.collect::<Result<_, _>>()?;
            Value::Object(maps.iter().filter_map(Value::as_object).flat_map(Map::clone).collect())
        }
        _ => bail!(usage),
    };
    Ok(())
}
