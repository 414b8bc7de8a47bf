//! The annotations by which a Pod template asks for a place in the network's topology.

mod annotations;
mod groups;
mod layers;
mod modes;
mod request;
mod slices;

use crate::kube::field::FieldErrors;
use crate::kueue::pod_set::PodSet;
pub(crate) use groups::check_groups;
pub(crate) use modes::check_elastic;
pub use request::TopologyRequest;
pub(crate) use slices::check_slice_fits;

/// What is said of a pod set group of another size, where the kind has no fixed pair.
pub(crate) const NEEDS_TWO: &str = "a group must have exactly 2 pod sets";

/// The rules that hold for each pod set by itself.
pub(crate) fn check_each(pod_sets: &[PodSet<'_>], errors: &mut FieldErrors) {
    for pods in pod_sets {
        check_form(pods, errors);
        check_slice_fits(pods, errors);
    }
}

/// The rules that need nothing but the annotations.
pub(crate) fn check_form(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    modes::check(pods, errors);
    slices::check(pods, errors);
    groups::check(pods, errors);
    layers::check(pods, errors);
}

/// The part of [`check_form`] without which Kueue cannot read the annotations at all.
pub(crate) fn check_readable(pods: &PodSet<'_>, errors: &mut FieldErrors) {
    if modes::constraint(pods).is_none() {
        modes::check_unconstrained(pods, errors);
    }
    if !layers::check_syntax(pods, errors) {
        slices::check_syntax(pods, errors);
    }
}
