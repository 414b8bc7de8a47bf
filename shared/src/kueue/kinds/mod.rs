//! The kinds that Kueue manages. Each is one file and one line of the table below.

pub mod batch_job;
pub mod mpi_job;

use super::framework::{Framework, JobObject, JobSpec, Review};
use super::pod_set::PodSet;
use crate::json::{Draft, Json, Malformed};
use crate::kube::field::FieldErrors;
use crate::kube::revision::Revision;
use crate::{Denial, Request};

/// Dispatches by `match`, so that a module links only the methods that it calls.
macro_rules! kinds {
    ($($variant:ident => $module:ident::$spec:ident,)+) => {
        /// A kind that Kueue manages.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $(#[doc = concat!("See [`", stringify!($module), "`].")] $variant,)+
        }

        enum Spec<'a> {
            $($variant($module::$spec<'a>),)+
        }

        impl Kind {
            /// In the order of Kueue's configuration.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The fixed facts about it.
            pub fn framework(self) -> &'static Framework {
                match self {
                    $(Self::$variant => $module::$spec::FRAMEWORK,)+
                }
            }

            /// Reads an object of this kind.
            pub fn read(self, json: Json<'_>) -> Result<GenericJob<'_>, Malformed> {
                let [metadata, spec] = json.pick(["metadata", "spec"])?;
                let (framework, metadata) = (self.framework(), metadata.read()?);
                let mut object = JobObject { framework, json, metadata, is_suspended: false };
                let (spec, is_suspended) = match self {
                    $(Self::$variant => {
                        (Spec::$variant(spec.read()?), $module::$spec::is_suspended(&object)?)
                    })+
                };
                object.is_suspended = is_suspended;
                Ok(GenericJob { object, spec })
            }
        }

        impl<'a> GenericJob<'a> {
            /// See [`JobSpec::pod_sets`].
            pub fn pod_sets(&self) -> Result<Vec<PodSet<'a>>, Denial> {
                match &self.spec {
                    $(Spec::$variant(spec) => spec.pod_sets(&self.object),)+
                }
            }

            /// See [`JobSpec::set_defaults`].
            pub fn set_defaults(&self, draft: &mut Draft<'a>) -> Result<(), Malformed> {
                match &self.spec {
                    $(Spec::$variant(spec) => spec.set_defaults(&self.object, draft),)+
                }
            }

            /// See [`JobSpec::validate`].
            pub fn validate(
                &self,
                old: Option<&Self>,
                errors: &mut FieldErrors,
            ) -> Result<(), Denial> {
                let review = Review { job: Revision { new: self, old }.map(|job| &job.object) };
                match &self.spec {
                    $(Spec::$variant(new) => {
                        let old = match old.map(|old| &old.spec) {
                            Some(Spec::$variant(old)) => Some(old),
                            _ => None,
                        };
                        JobSpec::validate(Revision { new, old }, &review, errors)
                    })+
                }
            }
        }
    };
}

kinds! {
    Job => batch_job::BatchSpec,
    MpiJob => mpi_job::MpiSpec,
}

/// A job of any kind.
pub struct GenericJob<'a> {
    /// What it has in common with all others.
    pub object: JobObject<'a>,
    spec: Spec<'a>,
}

impl Kind {
    /// The version counts: `kubeflow.org/v1` has another operator's MPIJob, which Kueue ignores.
    pub fn of(request: &Request<'_>) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| {
            let (group, version) = kind.framework().group_version();
            request.is_for(group, kind.framework().kind) && request.kind.version == version
        })
    }
}
