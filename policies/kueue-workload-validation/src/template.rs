//! A pod set's template: its metadata, and the resources that it asks for.

use shared::kube::amount::Amount;
use shared::kube::field::{FieldErrors, Path};
use shared::kube::labels::{check_annotations, check_labels};
use shared::kube::revision::Revision;
use shared::kube::text::Quoted;

use crate::resource_list;
use crate::workload::spec::{Metadata, Resources, Template};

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
