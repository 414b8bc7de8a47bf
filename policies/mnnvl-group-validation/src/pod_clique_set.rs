//! The fields of a PodCliqueSet that the rules read.

use shared::json::{FromJson, Json, Malformed, Text};
use shared::kube::quantity::{Quantity, QuantityError};

/// The group name that opts out.
pub const NO_GROUP: &str = "none";

shared::view! {
    /// At `PodCliqueSet`.
    pub struct PodCliqueSet<'a> {
        metadata: Metadata<'a> = "metadata",
        spec: Spec<'a> = "spec",
    }

    pub struct Metadata<'a> {
        name: Text<'a> = "name",
        annotations: Annotations<'a> = "annotations",
    }

    pub struct Annotations<'a> {
        group: Option<Text<'a>> = "grove.io/mnnvl-group",
        auto_mnnvl: Option<Text<'a>> = "grove.io/auto-mnnvl",
    }

    pub struct Spec<'a> {
        replicas: i32 = "replicas",
        template: Template<'a> = "template",
    }

    pub struct Template<'a> {
        cliques: Vec<Option<Clique<'a>>> = "cliques",
        scaling_groups: Vec<Option<ScalingGroup<'a>>> = "podCliqueScalingGroups",
    }

    pub struct Clique<'a> {
        name: Text<'a> = "name",
        annotations: Annotations<'a> = "annotations",
        spec: CliqueSpec = "spec",
    }

    pub struct ScalingGroup<'a> {
        name: Text<'a> = "name",
        annotations: Annotations<'a> = "annotations",
        clique_names: Vec<Text<'a>> = "cliqueNames",
    }

    pub struct CliqueSpec {
        pod: PodSpec = "podSpec",
    }

    pub struct PodSpec {
        containers: Vec<Container> = "containers",
        init_containers: Vec<Container> = "initContainers",
    }

    pub struct Container {
        resources: Resources = "resources",
    }

    pub struct Resources {
        requests: HasGpus = "requests",
        limits: HasGpus = "limits",
    }
}

/// Whether a map of resources holds a non-zero `nvidia.com/gpu`.
pub struct HasGpus(bool);

impl FromJson<'_> for HasGpus {
    fn from_json(resources: Json<'_>) -> Result<Self, Malformed> {
        let gpus = resources.get("nvidia.com/gpu")?;
        if gpus.is_null() {
            return Ok(Self(false));
        }
        match Quantity::parse(gpus.as_text().as_deref().or(gpus.as_number()).unwrap_or_default()) {
            Ok(quantity) => Ok(Self(!quantity.is_zero())),
            // Grove's schema lets this through, so refusing it could make a stored set impossible to delete.
            Err(QuantityError::OutOfRange) => Ok(Self(true)),
            Err(QuantityError::Syntax) => Err(gpus.malformed("a quantity")),
        }
    }
}

impl<'a> PodCliqueSet<'a> {
    pub fn cliques(&self) -> impl Iterator<Item = (usize, &Clique<'a>)> {
        with_indexes(&self.spec.template.cliques)
    }

    pub fn scaling_groups(&self) -> impl Iterator<Item = (usize, &ScalingGroup<'a>)> {
        with_indexes(&self.spec.template.scaling_groups)
    }
}

/// A null entry is skipped, but keeps its index.
fn with_indexes<T>(entries: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.as_ref()?)))
}

impl Clique<'_> {
    pub fn uses_gpus(&self) -> bool {
        let mut containers = self.spec.pod.containers.iter().chain(&self.spec.pod.init_containers);
        containers.any(|container| container.resources.requests.0 || container.resources.limits.0)
    }
}
