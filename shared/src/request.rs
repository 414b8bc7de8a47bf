//! The admission request, as borrowed views.

use crate::json::{FromJson, Json, Kind, Malformed, StringMap, Text};
use crate::view;

view! {
    /// What the API server asks about.
    pub struct Request<'a> {
        kind: GroupVersionKind<'a> = "kind",
        /// Empty for a cluster-scoped object.
        namespace: Text<'a> = "namespace",
        /// Empty for the main resource.
        sub_resource: Text<'a> = "subResource",
        user: User<'a> = "userInfo",
        operation: Text<'a> = "operation",
        object: Json<'a> = "object",
        old_object: Json<'a> = "oldObject",
    }

    pub struct GroupVersionKind<'a> {
        group: Text<'a> = "group",
        version: Text<'a> = "version",
        kind: Text<'a> = "kind",
    }

    pub struct User<'a> {
        /// Empty in a background audit.
        name: Text<'a> = "username",
        groups: Vec<Text<'a>> = "groups",
    }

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

    pub struct OwnerReference<'a> {
        api_version: Text<'a> = "apiVersion",
        kind: Text<'a> = "kind",
        name: Text<'a> = "name",
        uid: Text<'a> = "uid",
        controller: bool = "controller",
    }
}

/// An operation, with the objects that it has.
pub enum Change<T> {
    Create(T),
    Update {
        old: T,
        new: T,
    },
    /// DELETE or CONNECT.
    Other,
}

impl<'a> Request<'a> {
    /// Without a kind and an operation every policy would take the request for another's, and accept it.
    pub(crate) fn parse(json: Json<'a>) -> Result<Self, Malformed> {
        let request: Self = json.read()?;
        if request.kind.kind.is_empty() {
            Err(Malformed::at("request.kind.kind", "given"))
        } else if request.operation.is_empty() {
            Err(Malformed::at("request.operation", "given"))
        } else {
            Ok(request)
        }
    }

    pub fn is_for(&self, group: &str, kind: &str) -> bool {
        self.kind.kind == kind && self.kind.group == group
    }

    /// The operation, with its objects read as `T`.
    pub fn change<T: FromJson<'a>>(&self) -> Result<Change<T>, Malformed> {
        let new = || read_object(self.object, "request.object");
        Ok(match &*self.operation {
            "CREATE" => Change::Create(new()?),
            "UPDATE" => Change::Update {
                new: new()?,
                old: read_object(self.old_object, "request.oldObject")?,
            },
            _ => Change::Other,
        })
    }
}

fn read_object<'a, T: FromJson<'a>>(object: Json<'a>, place: &str) -> Result<T, Malformed> {
    if object.kind() == Kind::Map { object.read() } else { Err(Malformed::at(place, "a map")) }
}

impl<'a> ObjectMeta<'a> {
    pub fn controller(&self) -> Option<&OwnerReference<'a>> {
        self.owner_references.iter().find(|owner| owner.controller)
    }
}
