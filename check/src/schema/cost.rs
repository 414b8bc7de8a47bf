//! Bounds on a CRD's CEL rules. The evaluator has none, so they are reckoned from a rule's text before it runs.

use harness::json::items;
use serde_json::Value;

const RULES: &str = "x-kubernetes-validations";

/// Operators, brackets and other punctuation. The parser and the evaluator recurse once for each.
const MAX_SYMBOLS: usize = 2_000;

/// The steps for one object. It is what an API server allows.
const MAX_COST: f64 = 10_000_000.0;

/// Each runs its body once for every item.
const LOOPS: [&str; 9] = [
    "all",
    "exists",
    "existsOne",
    "exists_one",
    "filter",
    "map",
    "sortBy",
    "transformList",
    "transformMap",
];

/// Each can make a value that is many times its input.
const GROWERS: [&str; 6] = ["bind", "join", "map", "replace", "transformList", "transformMap"];

/// The rules of a schema and of those within it.
#[derive(Default)]
pub struct Costs {
    rules: Vec<Rule>,
    /// Only those that have rules.
    properties: Vec<(String, Costs)>,
    /// Of a list's items, or of a map's values.
    each: Option<Box<Costs>>,
}

struct Rule {
    symbols: usize,
    /// How many loops lie within each other.
    depth: i32,
    growers: i32,
    /// No list that it spells out is longer.
    commas: usize,
}

impl Costs {
    /// Fails on a rule that is too large to be parsed.
    pub fn of(schema: &Value) -> Result<Self, String> {
        let mut costs = Self::default();
        for rule in items(schema, RULES) {
            for text in
                ["rule", "messageExpression"].iter().filter_map(|key| rule.get(key)?.as_str())
            {
                costs.rules.push(Rule::of(text)?);
            }
        }
        for (key, inner) in schema.as_object().into_iter().flatten() {
            match (key.as_str(), inner) {
                ("properties", Value::Object(properties)) => {
                    for (name, property) in properties {
                        costs.properties.push((name.clone(), Self::of(property)?));
                    }
                }
                ("items" | "additionalProperties", Value::Object(_)) => {
                    costs.each = Some(Box::new(Self::of(inner)?))
                }
                ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => {
                    for branch in branches {
                        let Self { rules, properties, each } = Self::of(branch)?;
                        costs.rules.extend(rules);
                        costs.properties.extend(properties);
                        costs.each = costs.each.or(each);
                    }
                }
                _ => {}
            }
        }
        costs.properties.retain(|(_, property)| !property.is_empty());
        costs.each = costs.each.filter(|each| !each.is_empty());
        Ok(costs)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.properties.is_empty() && self.each.is_none()
    }

    pub fn are_bearable_for(&self, object: &Value) -> bool {
        self.steps(object) <= MAX_COST
    }

    fn steps(&self, value: &Value) -> f64 {
        let longest =
            if self.rules.iter().any(|rule| rule.depth > 0) { longest_list(value) } else { 0 };
        let own: f64 = self.rules.iter().map(|rule| rule.steps(longest)).sum();
        let of_property = |(name, costs): &(String, Self)| Some(costs.steps(value.get(name)?));
        let of_properties: f64 = self.properties.iter().filter_map(of_property).sum();
        let of_items: f64 =
            self.each.iter().flat_map(|each| parts(value).map(|part| each.steps(part))).sum();
        own + of_properties + of_items
    }
}

impl Rule {
    fn of(text: &str) -> Result<Self, String> {
        let symbols =
            text.chars().filter(char::is_ascii_punctuation).count() + text.matches(" in ").count();
        if symbols > MAX_SYMBOLS {
            return Err(format!(
                "a CEL rule with {symbols} symbols, and the limit is {MAX_SYMBOLS}"
            ));
        }
        let mut rule = Self { symbols, depth: 0, growers: 0, commas: text.matches(',').count() };
        // For each open bracket, the count of loops around what follows it.
        let mut open: Vec<i32> = Vec::new();
        for part in text.split_inclusive(['(', ')']) {
            let Some(before) = part.strip_suffix('(') else {
                open.pop();
                continue;
            };
            let function = before.rsplit('.').next().unwrap_or_default().trim();
            let depth = open.last().copied().unwrap_or(0) + i32::from(LOOPS.contains(&function));
            open.push(depth);
            rule.depth = rule.depth.max(depth);
            rule.growers += i32::from(GROWERS.contains(&function));
        }
        Ok(rule)
    }

    fn steps(&self, longest_list: usize) -> f64 {
        let (symbols, items) =
            (self.symbols.max(2) as f64, longest_list.max(self.commas).max(1) as f64);
        symbols.powi(self.growers.max(1)) * items.powi(self.depth)
    }
}

fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    members.chain(value.as_array().into_iter().flatten())
}

fn longest_list(value: &Value) -> usize {
    parts(value).map(longest_list).fold(parts(value).count(), usize::max)
}
