//! A pod set's template: its metadata, and the resources that it asks for.

use shared::amount::Amount;
use shared::field::{FieldErrors, Path};
use shared::json::StringMap;
use shared::labels::{check_annotations, check_labels};
use shared::revision::Revision;
use shared::text::Quoted;
use shared::view;

use crate::resource_list::{self, ResourceList};

view! {
    pub struct Template<'a> {
        metadata: Metadata<'a> = "metadata",
        pod: Pod<'a> = "spec",
    }

    pub struct Metadata<'a> {
        labels: StringMap<'a> = "labels",
        annotations: StringMap<'a> = "annotations",
    }

    pub struct Pod<'a> {
        init_containers: Vec<Container<'a>> = "initContainers",
        containers: Vec<Container<'a>> = "containers",
        resources: Resources<'a> = "resources",
    }

    pub struct Container<'a> {
        resources: Resources<'a> = "resources",
    }

    pub struct Resources<'a> {
        requests: ResourceList<'a> = "requests",
        limits: ResourceList<'a> = "limits",
    }
}

pub fn check(template: Revision<&Template<'_>>, path: &Path, errors: &mut FieldErrors) {
    let Metadata { labels, annotations } = &template.new.metadata;
    check_labels(labels, &path.field("metadata.labels"), errors);
    check_annotations(annotations, &path.field("metadata.annotations"), errors);

    let pod = template.map(|template| &template.pod);
    for (field, containers) in [
        ("spec.initContainers", pod.map(|pod| &pod.init_containers)),
        ("spec.containers", pod.map(|pod| &pod.containers)),
    ] {
        for (path, container) in containers.by_index(&path.field(field)) {
            check_resources(container.map(|container| &container.resources), &path, errors);
        }
    }
    check_resources(pod.map(|pod| &pod.resources), &path.field("spec"), errors);
}

fn check_resources(resources: Revision<&Resources<'_>>, owner: &Path, errors: &mut FieldErrors) {
    for (field, list) in [
        ("resources.requests", resources.map(|resources| &resources.requests)),
        ("resources.limits", resources.map(|resources| &resources.limits)),
    ] {
        for (name, path, quantity) in resource_list::entries(list, &owner.field(field)) {
            if name == "pods" {
                errors.invalid(
                    &path,
                    Quoted(name),
                    "cannot be asked for: Kueue counts pods itself",
                );
            }
            if let Some(amount) = Amount::read(quantity, &path, errors) {
                amount.check_not_negative(&path, errors);
            }
        }
    }
}
