//! The hash by which Kueue sorts the Pods of a group into pod sets.
//!
//! It is taken over the JSON that Go writes for the Pod's shape. A request's own text will not do,
//! since a host may reorder its keys, so the types below say how Go would write each part.

use sha2::{Digest, Sha256};
use shared::json::{Json, Kind, Malformed};
use shared::kube::notation;

use self::Go::{List, Map, Number, Quantity, Struct, Text};
use self::Written::{Always, IfGiven, UnlessEmpty};

#[derive(Clone, Copy)]
enum Go {
    Text,
    Number,
    Quantity,
    List(&'static Go),
    /// Written in key order.
    Map(&'static Go),
    /// Written in the order of these fields.
    Struct(&'static [Field]),
    /// An absent value is null, and not the type's zero.
    Pointer(&'static Go),
}

type Field = (&'static str, Written, Go);

/// When Go writes a field.
#[derive(Clone, Copy)]
enum Written {
    Always,
    IfGiven,
    UnlessEmpty,
}

const TEXTS: Go = List(&Text);
const QUANTITIES: Go = Map(&Quantity);

const REQUIREMENTS: Go = List(&Struct(&[
    ("key", Always, Text),
    ("operator", Always, Text),
    ("values", UnlessEmpty, TEXTS),
]));

const NODE_TERM: Go = Struct(&[
    ("matchExpressions", UnlessEmpty, REQUIREMENTS),
    ("matchFields", UnlessEmpty, REQUIREMENTS),
]);

const LABEL_SELECTOR: Go = Struct(&[
    ("matchLabels", UnlessEmpty, Map(&Text)),
    ("matchExpressions", UnlessEmpty, REQUIREMENTS),
]);

const POD_TERM: Go = Struct(&[
    ("labelSelector", IfGiven, LABEL_SELECTOR),
    ("namespaces", UnlessEmpty, TEXTS),
    ("topologyKey", Always, Text),
    ("namespaceSelector", IfGiven, LABEL_SELECTOR),
    ("matchLabelKeys", UnlessEmpty, TEXTS),
    ("mismatchLabelKeys", UnlessEmpty, TEXTS),
]);

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

const NODE_AFFINITY: Go = Struct(&[
    (REQUIRED, IfGiven, Struct(&[("nodeSelectorTerms", Always, List(&NODE_TERM))])),
    (
        PREFERRED,
        UnlessEmpty,
        List(&Struct(&[("weight", Always, Number), ("preference", Always, NODE_TERM)])),
    ),
]);

const POD_AFFINITY: Go = Struct(&[
    (REQUIRED, UnlessEmpty, List(&POD_TERM)),
    (
        PREFERRED,
        UnlessEmpty,
        List(&Struct(&[("weight", Always, Number), ("podAffinityTerm", Always, POD_TERM)])),
    ),
]);

const AFFINITY: Go = Struct(&[
    ("nodeAffinity", IfGiven, NODE_AFFINITY),
    ("podAffinity", IfGiven, POD_AFFINITY),
    ("podAntiAffinity", IfGiven, POD_AFFINITY),
]);

const PORT: Go = Struct(&[
    ("name", UnlessEmpty, Text),
    ("hostPort", UnlessEmpty, Number),
    ("containerPort", Always, Number),
    ("protocol", UnlessEmpty, Text),
    ("hostIP", UnlessEmpty, Text),
]);

const CONTAINERS: Go = List(&Struct(&[
    ("ports", Always, List(&PORT)),
    ("resources", Always, Struct(&[("requests", Always, QUANTITIES)])),
]));

const CLAIM: Go = Struct(&[
    ("name", Always, Text),
    ("resourceClaimName", IfGiven, Text),
    ("resourceClaimTemplateName", IfGiven, Text),
]);

const TOLERATION: Go = Struct(&[
    ("key", UnlessEmpty, Text),
    ("operator", UnlessEmpty, Text),
    ("value", UnlessEmpty, Text),
    ("effect", UnlessEmpty, Text),
    ("tolerationSeconds", IfGiven, Number),
]);

const SPREAD: Go = Struct(&[
    ("maxSkew", Always, Number),
    ("topologyKey", Always, Text),
    ("whenUnsatisfiable", Always, Text),
    ("labelSelector", IfGiven, LABEL_SELECTOR),
    ("minDomains", IfGiven, Number),
    ("nodeAffinityPolicy", IfGiven, Text),
    ("nodeTaintsPolicy", IfGiven, Text),
    ("matchLabelKeys", UnlessEmpty, TEXTS),
]);

/// Kueue builds this as a map, so it is in key order. `resources` stands for the Pod's own requests.
const SHAPE: [Field; 11] = [
    ("affinity", Always, Go::Pointer(&AFFINITY)),
    ("containers", Always, CONTAINERS),
    ("initContainers", Always, CONTAINERS),
    ("nodeSelector", Always, Map(&Text)),
    ("overhead", Always, QUANTITIES),
    ("priority", Always, Go::Pointer(&Number)),
    ("resourceClaims", Always, List(&CLAIM)),
    ("resources", IfGiven, QUANTITIES),
    ("runtimeClassName", Always, Go::Pointer(&Text)),
    ("tolerations", Always, List(&TOLERATION)),
    ("topologySpreadConstraints", Always, List(&SPREAD)),
];

pub fn of(pod_spec: Json<'_>) -> Result<String, Malformed> {
    let mut members = Vec::new();
    for (key, written, go) in SHAPE {
        let value = pod_spec.get(key)?;
        if written.applies_to(value)? {
            let value = if key == "resources" { value.get("requests")? } else { value };
            members.push(format!("\"{key}\":{}", go.write(value)?));
        }
    }
    let digest = Sha256::digest(format!("{{\"spec\":{{{}}}}}", members.join(",")));
    Ok(digest.iter().take(4).map(|byte| format!("{byte:02x}")).collect())
}

impl Written {
    fn applies_to(self, value: Json<'_>) -> Result<bool, Malformed> {
        Ok(match (self, value.kind()) {
            (Always, _) => true,
            (_, Kind::Null) => false,
            (IfGiven, _) => true,
            (UnlessEmpty, Kind::List) => value.items()?.next().is_some(),
            (UnlessEmpty, Kind::Map) => value.members()?.next().is_some(),
            (UnlessEmpty, _) => !matches!(value.written(), b"0" | b"\"\""),
        })
    }
}

impl Go {
    fn write(self, value: Json<'_>) -> Result<String, Malformed> {
        let mut parts = Vec::new();
        Ok(match self {
            Text => quote(&value.read::<shared::json::Text<'_>>()?),
            Number => value.read::<i64>()?.to_string(),
            Quantity => {
                quote(&notation::canonical(value).ok_or_else(|| value.malformed("a quantity"))?)
            }
            List(_) | Map(_) | Self::Pointer(_) if value.is_null() => "null".to_owned(),
            Self::Pointer(target) => target.write(value)?,
            List(item) => {
                for value in value.items()? {
                    parts.push(item.write(value)?);
                }
                format!("[{}]", parts.join(","))
            }
            Map(member) => {
                for (key, value) in value.sorted_members()? {
                    parts.push(format!("{}:{}", quote(&key), member.write(value)?));
                }
                format!("{{{}}}", parts.join(","))
            }
            Struct(fields) => {
                for (key, written, go) in fields {
                    let value = value.get(key)?;
                    if written.applies_to(value)? {
                        parts.push(format!("\"{key}\":{}", go.write(value)?));
                    }
                }
                format!("{{{}}}", parts.join(","))
            }
        })
    }
}

/// An API server takes no text in these fields that Go would escape otherwise than JSON does.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
