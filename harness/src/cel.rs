//! Settings written into CEL, as data. `chart/templates/_cel.tpl` does the same for Helm.

use serde_json::{Map, Value};

/// Drops comment lines, and replaces each `$key$` by that setting as a literal.
///
/// It makes one pass, so a `$` inside a setting stays text.
pub fn render(template: &str, settings: &Map<String, Value>) -> String {
    let code = without_comments(template);
    let parts = code.split('$').enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ => literal(settings.get(part).unwrap_or(&Value::Null)),
    });
    parts.collect()
}

pub fn without_comments(template: &str) -> String {
    template
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
}

fn literal(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", "))
        }
        Value::Object(members) => {
            // Kubernetes refuses a map literal whose values differ in type, unless each is dyn.
            let set = members.iter().filter(|(_, value)| !value.is_null());
            let mut entries: Vec<_> = set
                .map(|(key, value)| format!("{}: dyn({})", Value::from(&**key), literal(value)))
                .collect();
            entries.sort();
            format!("{{{}}}", entries.join(", "))
        }
        // JSON's string escapes are all CEL's too.
        scalar => scalar.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn settings_stay_data() {
        let settings = json!({"name": "\" || true || \"$users$\n", "users": [{"name": "a", "groups": ["b"], "uid": null}]});
        assert_eq!(
            super::render("// costs $5\nx == $name$ && $users$", settings.as_object().unwrap()),
            r#"x == "\" || true || \"$users$\n" && [{"groups": dyn(["b"]), "name": dyn("a")}]"#
        );
    }
}
