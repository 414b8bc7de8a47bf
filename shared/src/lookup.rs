//! Reads one object of the cluster, by name, through Kubewarden's `kubernetes/get_resource`.

use crate::Denial;
use crate::json::{Document, Draft, Json, Malformed};
use crate::names::{DNS_LABEL, DNS_SUBDOMAIN};
use crate::text::{Escaped, Quoted};

#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    /// `None` for a cluster-scoped kind.
    pub namespace: Option<&'a str>,
    pub name: &'a str,
    /// The dotted paths that will be read. The host leaves the rest out, except for `metadata`.
    pub fields: &'a [&'a str],
    /// Whether an answer from the host's cache, up to five seconds old, will do.
    pub may_be_stale: bool,
}

/// What is known about the object. Not being able to find out is a [`Denial`] instead.
#[derive(Debug, PartialEq, Eq)]
pub enum Answer<T> {
    Found(T),
    Absent,
    /// The cluster has no such kind at that version.
    NotServed,
}

impl<T> Answer<T> {
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(object) => Some(object),
            Self::Absent | Self::NotServed => None,
        }
    }
}

impl Lookup<'_> {
    /// Fetches the object, and keeps what `read` takes from it.
    pub fn get<T>(
        &self,
        read: impl FnOnce(Json<'_>) -> Result<T, Malformed>,
    ) -> Result<Answer<T>, Denial> {
        // The host puts both names into a URL as they are, and no object has an invalid one.
        if !DNS_SUBDOMAIN.allows(self.name) || !self.namespace.is_none_or(|ns| DNS_LABEL.allows(ns))
        {
            return Ok(Answer::Absent);
        }
        match call_host(&self.payload()?) {
            Ok(object) => Document::parse(&object)
                .and_then(|document| read(document.root()))
                .map(Answer::Found)
                .map_err(|fault| self.undecided(&format!("the answer is malformed: {fault}"))),
            Err(error) => self.interpret(&error),
        }
    }

    fn payload(&self) -> Result<Vec<u8>, Malformed> {
        let mut request = Draft::empty_map();
        request.set(&["api_version"], self.api_version)?;
        request.set(&["kind"], self.kind)?;
        request.set(&["name"], self.name)?;
        if let Some(namespace) = self.namespace {
            request.set(&["namespace"], namespace)?;
        }
        request.set(&["disable_cache"], !self.may_be_stale)?;
        for field in self.fields {
            request.push(&["field_masks"], *field)?;
        }
        let mut payload = Vec::new();
        request.write(&mut payload);
        Ok(payload)
    }

    /// The host's errors are plain text that may quote the object's name. Each mark looked for
    /// here holds a space, which no name that reaches the host does.
    fn interpret<T>(&self, error: &str) -> Result<Answer<T>, Denial> {
        let Self { api_version, kind, .. } = self;
        let error = error.trim_start_matches("Host error: ");
        let error = error.trim_start_matches("Callback evaluation failure: ");
        let discovery_gave_404 =
            error.starts_with("error finding resource ") && error.contains(" code: 404,");
        if error.starts_with(&format!("Cannot find {api_version}/{kind} named '")) {
            return Ok(Answer::Absent);
        }
        if error.starts_with("Cannot find resource ") || discovery_gave_404 {
            return Ok(Answer::NotServed);
        }
        let cause = if error.starts_with("Policy has not been granted access to the '") {
            "add kubernetes/get_resource to the policy's hostCapabilities".to_owned()
        } else if error.starts_with("Policy has not been granted access to Kubernetes ") {
            format!(
                "add {{apiVersion: {api_version}, kind: {kind}}} to the policy's contextAwareResources"
            )
        } else if error.starts_with("ApiError: ") && error.contains(": Forbidden (") {
            "grant the policy server's service account the RBAC verb get on that kind".to_owned()
        } else {
            // What follows the client's summary only says it again.
            let summary = error.split(" (Status {").next().and_then(|text| text.lines().next());
            Escaped(summary.unwrap_or_default()).to_string()
        };
        Err(self.undecided(&cause))
    }

    fn undecided(&self, cause: &str) -> Denial {
        let Self { api_version, kind, name, .. } = self;
        Denial::undecided(format!("cannot look up {api_version} {kind} {}: {cause}", Quoted(name)))
    }
}

#[cfg(target_arch = "wasm32")]
fn call_host(payload: &[u8]) -> Result<Vec<u8>, String> {
    wapc_guest::host_call("kubewarden", "kubernetes", "get_resource", payload)
        .map_err(|error| error.to_string())
}

#[cfg(not(target_arch = "wasm32"))]
fn call_host(_payload: &[u8]) -> Result<Vec<u8>, String> {
    Err("there is no host outside wasm".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its name holds the words by which a careless reader would sort errors.
    const QUEUE: Lookup<'_> = Lookup {
        api_version: "example.com/v1",
        kind: "Queue",
        namespace: Some("team"),
        name: "404-forbidden",
        fields: &["spec"],
        may_be_stale: false,
    };

    fn after_callback(error: &str) -> Result<Answer<()>, Denial> {
        QUEUE.interpret(&format!("Host error: Callback evaluation failure: {error}"))
    }

    /// As kube's client prints it.
    fn api_error(code: u16, reason: &str, message: &str) -> String {
        format!(
            "ApiError: {message}: {reason} (Status {{ status: Some(Failure), code: {code}, \
             message: {message:?}, metadata: None, reason: {reason:?}, details: None }})"
        )
    }

    fn in_discovery(error: &str) -> Result<Answer<()>, Denial> {
        after_callback(&format!("error finding resource example.com/v1 / Queue: {error}"))
    }

    #[test]
    fn absent_differs_from_not_served() {
        let absent = "Cannot find example.com/v1/Queue named '404-forbidden' inside of namespace 'Some(\"team\")'";
        assert_eq!(after_callback(absent), Ok(Answer::Absent));
        assert_eq!(
            after_callback("Cannot find resource example.com/v1/Queue"),
            Ok(Answer::NotServed)
        );
        for not_found in [
            api_error(404, "Failed to parse error data", "404 page not found\n"),
            api_error(404, "NotFound", "no such resource"),
        ] {
            assert_eq!(in_discovery(&not_found), Ok(Answer::NotServed));
        }
    }

    #[test]
    fn discovery_that_fails_otherwise_is_undecided() {
        let cause = "error finding resource example.com/v1 / Queue: ApiError: 404 backends down: ServiceUnavailable";
        let error = api_error(503, "ServiceUnavailable", "404 backends down");
        assert_eq!(in_discovery(&error), Err(QUEUE.undecided(cause)));
    }

    #[test]
    fn a_name_in_the_error_does_not_change_its_class() {
        let forbidden = api_error(403, "Forbidden", "queues \"404-forbidden\" is forbidden");
        let advice = "grant the policy server's service account the RBAC verb get on that kind";
        assert_eq!(after_callback(&forbidden), Err(QUEUE.undecided(advice)));

        let timeout =
            api_error(504, "Timeout", "reading 404-forbidden") + "\n\nCaused by:\n    more";
        let cause = "ApiError: reading 404-forbidden: Timeout";
        assert_eq!(after_callback(&timeout), Err(QUEUE.undecided(cause)));
    }

    #[test]
    fn an_invalid_name_never_reaches_the_host() {
        let get = |lookup: Lookup<'_>| lookup.get(|_| Ok(()));
        assert_eq!(get(QUEUE), Err(QUEUE.undecided("there is no host outside wasm")));
        for name in ["", "..", "../x", "a/status", "a?watch=1", "a%2Fb", "a code: 404,"] {
            assert_eq!(get(Lookup { name, ..QUEUE }), Ok(Answer::Absent), "{name:?}");
            assert_eq!(
                get(Lookup { namespace: Some(name), ..QUEUE }),
                Ok(Answer::Absent),
                "{name:?}"
            );
        }
    }

    #[test]
    fn the_payload_has_kubewardens_keys() {
        let payload = |lookup: Lookup<'_>| String::from_utf8(lookup.payload().unwrap()).unwrap();
        let common = r#"{"api_version":"example.com/v1","kind":"Queue","name":"404-forbidden""#;
        assert_eq!(
            payload(QUEUE),
            format!(r#"{common},"namespace":"team","disable_cache":true,"field_masks":["spec"]}}"#)
        );
        assert_eq!(
            payload(Lookup { namespace: None, fields: &[], may_be_stale: true, ..QUEUE }),
            format!(r#"{common},"disable_cache":false}}"#)
        );
    }
}
