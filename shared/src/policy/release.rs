//! The last steps of a deletion, which no limit and no failed lookup may stop.

use std::collections::BTreeSet;

use crate::json::{Document, Json, Malformed, Text};

/// An API server changes these with every write.
const BOOKKEEPING: [&str; 3] = ["generation", "managedFields", "resourceVersion"];

/// It takes an owner out of its dependents before the owner can go.
const GARBAGE_COLLECTORS: [&str; 2] = [
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:generic-garbage-collector",
];

/// Whether the payload is an UPDATE that only removes finalizers, or the garbage collector's that only changes owners.
#[cold]
pub fn only_unblocks_deletion(payload: &[u8]) -> bool {
    let Ok((document, is_too_deep)) = Document::parse_outer_levels(payload) else { return false };
    let request = document.root().get("request");
    request.and_then(|request| update_unblocks_deletion(request, is_too_deep)).unwrap_or(false)
}

fn update_unblocks_deletion(request: Json<'_>, is_too_deep: bool) -> Result<bool, Malformed> {
    let [operation, old, new, user] =
        request.pick(["operation", "oldObject", "object", "userInfo"])?;
    if operation.read::<Text<'_>>()? != "UPDATE" || !changed_keys(old, new)?.eq(["metadata"]) {
        return Ok(false);
    }
    // Anybody can nest `managedFields` too deeply, to rewrite them unseen. That is moot only if the object is going, and
    // was unreadable before.
    let is_going = !old.at(&["metadata", "deletionTimestamp"])?.is_null();
    let may_hide_more = is_too_deep && !(is_going && is_too_deep_in_a_request(old));
    let (old, new) = (old.get("metadata")?, new.get("metadata")?);
    let is_collector = GARBAGE_COLLECTORS.contains(&&*user.get("username")?.read::<Text<'_>>()?);
    let mut changed = changed_keys(old, new)?.filter(|key| !BOOKKEEPING.contains(&&**key));
    Ok(match (changed.next().as_deref(), changed.next()) {
        (Some("finalizers"), None) => {
            finalizers(new)?.is_subset(&finalizers(old)?) && !may_hide_more
        }
        (Some("ownerReferences"), None) => is_collector,
        _ => false,
    })
}

fn is_too_deep_in_a_request(object: Json<'_>) -> bool {
    Document::parse(&[b"[[", object.written(), b"]]"].concat()).is_err()
}

/// An API server writes both objects alike, so their text tells.
fn changed_keys<'a>(
    old: Json<'a>,
    new: Json<'a>,
) -> Result<impl Iterator<Item = Text<'a>>, Malformed> {
    let (old, new) = (old.sorted_members()?, new.sorted_members()?);
    let keys: BTreeSet<_> = old.keys().chain(new.keys()).cloned().collect();
    Ok(keys.into_iter().filter(move |key| {
        old.get(key).map(|it| it.written()) != new.get(key).map(|it| it.written())
    }))
}

fn finalizers(metadata: Json<'_>) -> Result<BTreeSet<Text<'_>>, Malformed> {
    let mut finalizers = BTreeSet::new();
    for finalizer in metadata.get("finalizers")?.items()? {
        finalizers.insert(finalizer.read()?);
    }
    Ok(finalizers)
}
