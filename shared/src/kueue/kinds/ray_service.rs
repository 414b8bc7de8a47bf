//! KubeRay's RayService: a cluster that serves.

use super::ray::{self, ClusterSpec};
use crate::json::{Draft, Malformed};
use crate::kube::field::{FieldErrors, Path};
use crate::kube::revision::Revision;
use crate::kueue::framework::{Framework, Hold, JobObject, JobSpec, Review};
use crate::kueue::pod_set::PodSet;
use crate::kueue::rules::{self, topology};
use crate::{Denial, view};

const CLUSTER: &str = "spec.rayClusterConfig";

view! {
    /// At `RayService.spec`.
    pub struct RayServiceSpec<'a> {
        cluster: ClusterSpec<'a> = "rayClusterConfig",
    }
}

impl<'a> JobSpec<'a> for RayServiceSpec<'a> {
    const FRAMEWORK: &'static Framework = &Framework {
        name: "ray.io/rayservice",
        api_version: "ray.io/v1",
        kind: "RayService",
        resource: "rayservices",
        hold: Hold::Suspend(&["spec", "rayClusterConfig", "suspend"]),
        managed_by: Some(ray::MANAGED_BY),
        may_be_elastic: true,
        ..Framework::USUAL
    };

    fn pod_sets(&self, job: &JobObject<'a>) -> Result<Vec<PodSet<'a>>, Denial> {
        Ok(self.cluster.pod_sets(job, &Path::new(CLUSTER))?)
    }

    fn set_defaults(&self, job: &JobObject<'a>, draft: &mut Draft<'a>) -> Result<(), Malformed> {
        if job.is_elastic() {
            self.cluster.gate_templates(&["spec", "rayClusterConfig"], draft)?;
        }
        Ok(())
    }

    fn validate(
        spec: Revision<&Self>,
        review: &Review<'_, 'a>,
        errors: &mut FieldErrors,
    ) -> Result<(), Denial> {
        if ray::is_foreign_update(review) {
            return Ok(());
        }
        let (cluster, job, path) = (&spec.new.cluster, review.job.new, Path::new(CLUSTER));
        if ray::is_to_be_queued(review) {
            cluster.check_queueable(job, &path, errors);
        }
        rules::check_job(review.job, errors);
        cluster.check_head(job, &path, errors)?;
        let pod_sets = spec.new.pod_sets(job)?;
        topology::check_each(&pod_sets, errors);
        topology::check_groups(&pod_sets, topology::NEEDS_TWO, errors);
        Ok(())
    }
}
