//! The metadata that every object has.

use crate::json::{StringMap, Text};
use crate::view;

view! {
    /// At `Pod.metadata`.
    pub struct ObjectMeta<'a> {
        /// Empty before the API server has generated one.
        name: Text<'a> = "name",
        generate_name: Text<'a> = "generateName",
        uid: Text<'a> = "uid",
        labels: StringMap<'a> = "labels",
        annotations: StringMap<'a> = "annotations",
        finalizers: Vec<Text<'a>> = "finalizers",
        owner_references: Vec<OwnerReference<'a>> = "ownerReferences",
        deletion_timestamp: Option<Text<'a>> = "deletionTimestamp",
    }

    /// An object that this one depends on.
    pub struct OwnerReference<'a> {
        api_version: Text<'a> = "apiVersion",
        kind: Text<'a> = "kind",
        name: Text<'a> = "name",
        uid: Text<'a> = "uid",
        controller: bool = "controller",
    }
}

impl<'a> ObjectMeta<'a> {
    /// The owner that manages the object, of which there is one at most.
    pub fn controller(&self) -> Option<&OwnerReference<'a>> {
        self.owner_references.iter().find(|owner| owner.controller)
    }
}
