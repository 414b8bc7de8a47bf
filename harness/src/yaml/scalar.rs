//! What an unquoted scalar means.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Number, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// YAML 1.1 as kubectl and Helm read it: `yes` is true, `010` is 8, and `1.0` is 1.
    Kubectl,
    /// As Kustomize hands it to kubectl: `yes` is text, and numbers are as in YAML 1.1.
    Kustomize,
    /// YAML 1.2, as Kubewarden reads `policies.yml`.
    Core,
}

impl Dialect {
    pub(super) fn resolve(self, text: &str) -> Result<Value, String> {
        let kubectl = self == Self::Kubectl;
        Ok(match text {
            "" | "~" | "null" | "Null" | "NULL" => Value::Null,
            "true" | "True" | "TRUE" => Value::Bool(true),
            "false" | "False" | "FALSE" => Value::Bool(false),
            "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" if kubectl => Value::Bool(true),
            "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" if kubectl => Value::Bool(false),
            _ if is_not_finite(text) => return Err(format!("{text} has no JSON form; quote it")),
            _ => self.number(text).map_or_else(|| Value::from(text), Value::Number),
        })
    }

    /// A scalar with one of YAML's own tags, such as `!!int`.
    pub(super) fn resolve_tagged(self, tag: &str, text: &str) -> Result<Value, String> {
        let fits: fn(&Value) -> bool = match tag {
            "null" => Value::is_null,
            "bool" => Value::is_boolean,
            "int" | "float" => Value::is_number,
            "binary" if self != Self::Core => {
                let bytes = BASE64_STANDARD.decode(text.replace(['\r', '\n'], ""));
                let bytes = bytes.map_err(|_| "the value is no !!binary".to_owned())?;
                return Ok(String::from_utf8_lossy(&bytes).into());
            }
            _ => return Ok(Value::from(text)),
        };
        Some(self.resolve(text)?).filter(fits).ok_or_else(|| format!("the value is no !!{tag}"))
    }

    fn number(self, text: &str) -> Option<Number> {
        if !text
            .starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.'))
        {
            return None;
        }
        if text.starts_with("._") {
            return None;
        }
        let text = if self != Self::Core { text.replace('_', "") } else { text.to_owned() };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let (radix, digits) = match unsigned.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => (16, digits),
            Some(("0o" | "0O", digits)) => (8, digits),
            Some(("0b" | "0B", digits)) => (2, digits),
            Some((start, _))
                if start.starts_with('0') && unsigned.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                match self {
                    Self::Kubectl | Self::Kustomize => (8, unsigned),
                    Self::Core => return None,
                }
            }
            _ => (10, unsigned),
        };
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let size = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'));
        size.and_then(|size| Number::from_i128(sign * i128::from(size))).or_else(|| {
            // Rust also parses "inf" and "nan", which JSON's numbers then refuse.
            let float: f64 = text.parse().ok()?;
            let is_whole =
                self != Self::Core && float.fract() == 0.0 && float.abs() < i64::MAX as f64;
            if is_whole { Some(Number::from(float as i64)) } else { Number::from_f64(float) }
        })
    }
}

fn is_not_finite(text: &str) -> bool {
    matches!(text.strip_prefix(['+', '-']).unwrap_or(text), ".inf" | ".Inf" | ".INF")
        || matches!(text, ".nan" | ".NaN" | ".NAN")
}
