//! The annotations by which a Pod template asks for a place in the network's topology.

mod annotations;
mod groups;
mod layers;
mod modes;
mod slices;

use crate::kube::field::FieldErrors;
use crate::kueue::pod_set::PodSet;
pub use groups::check_groups;
pub use modes::check_elastic;
pub use slices::check_slice_fits;

/// The rules that hold for each pod set by itself.
pub fn check_each(pod_sets: &[PodSet<'_>], errors: &mut FieldErrors) {
    for pods in pod_sets {
        check_form(pods, errors);
        check_slice_fits(pods, errors);
    }
}

/// The rules that need nothing but the annotations.
pub fn check_form(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    modes::check(pods, errors);
    slices::check(pods, errors);
    groups::check(pods, errors);
    layers::check(pods, errors);
}
