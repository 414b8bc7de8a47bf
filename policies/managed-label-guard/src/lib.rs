//! Keeps the managed label, and the spec of whatever carries it, in a trusted writer's hands.

mod ownership;
mod settings;
mod spec_change;
mod update;

use shared::fleet::{Controller, Place, WorkloadKind};
use shared::json::{Json, Malformed, Path, Text};
use shared::kube::text::Quoted;
use shared::policy::settings::SettingsError;
use shared::{Change, Denial, Finding, OwnerReference, Policy, Request, Verdict};

use settings::ManagedLabelGuard;

shared::export!(ManagedLabelGuard);

impl Policy for ManagedLabelGuard {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        let objection = match WorkloadKind::of(request) {
            Some(kind) => Review { settings: self, request, kind }.objection()?,
            None if request.is_for("", "Binding") => self.objection_to_binding(request)?,
            None => None,
        };
        Ok(objection.map_or_else(Verdict::accept, |Objection { act, field, remedy }| {
            let message = format!("user {} may not {act}: {remedy}", Quoted(&request.user.name));
            Verdict::deny(Denial::forbidden(Finding::from(message).at(&field)))
        }))
    }
}

/// What was tried, naming the label and the field, and what would be allowed.
struct Objection {
    act: String,
    /// The first of the fields.
    field: Path,
    remedy: &'static str,
}

impl ManagedLabelGuard {
    /// With the `PodTopologyLabelsAdmission` gate, a Binding's labels are copied to the Pod.
    fn objection_to_binding(&self, request: &Request<'_>) -> Result<Option<Objection>, Malformed> {
        let (Change::Create(binding) | Change::Update { new: binding, .. }) = request.change()?
        else {
            return Ok(None);
        };
        Ok(Place::OWN.label(binding, &self.label_key)?.map(|_| Objection {
            act: format!("set the label {} in metadata.labels of a Binding", &*self.label_key),
            field: Path::new("metadata.labels").key(&self.label_key),
            remedy: "it could be copied to the Pod; bind without it",
        }))
    }
}

/// One request about one of the guarded kinds.
struct Review<'r, 'a> {
    settings: &'r ManagedLabelGuard,
    request: &'r Request<'a>,
    kind: WorkloadKind,
}

/// An object, and the label's value in each of its label places.
struct Labelled<'a> {
    object: Json<'a>,
    labels: Vec<Option<Text<'a>>>,
}

impl Labelled<'_> {
    fn is_marked(&self) -> bool {
        self.labels.iter().any(Option::is_some)
    }
}

impl<'a> Review<'_, 'a> {
    fn objection(&self) -> Result<Option<Objection>, Malformed> {
        let read =
            |object| Ok(Labelled { object, labels: self.kind.labels(object, self.label())? });
        match self.request.change()? {
            Change::Create(new) => self.objection_to_create(&read(new)?),
            Change::Update { old, new } => self.objection_to_update(&read(old)?, &read(new)?),
            Change::Other => Ok(None),
        }
    }

    fn objection_to_create(&self, new: &Labelled<'a>) -> Result<Option<Objection>, Malformed> {
        if !new.is_marked() || self.is_by_trusted_writer() {
            return Ok(None);
        }
        // An owner can be forged, so it counts only together with the controller's identity.
        if self.is_by_own_controller() {
            let owners: Vec<OwnerReference<'_>> =
                new.object.at(&["metadata", "ownerReferences"])?.read()?;
            if owners.iter().any(|owner| owner.controller) {
                return Ok(None);
            }
        }
        Ok(Some(Objection {
            act: format!(
                "set the label {} in {}",
                self.label(),
                self.places_where(new.labels.iter().map(Option::is_some))
            ),
            field: self.first_place_where(new.labels.iter().map(Option::is_some)),
            remedy: "only a trusted writer, or a controller for an owner, may create a managed object; leave the label out",
        }))
    }

    fn label(&self) -> &str {
        &self.settings.label_key
    }

    fn places_where(&self, chosen: impl Iterator<Item = bool>) -> String {
        let places = self.kind.places().iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        places.map(|(place, _)| place.path()).collect::<Vec<_>>().join(" and ")
    }

    fn first_place_where(&self, chosen: impl Iterator<Item = bool>) -> Path {
        let first = self.kind.places().iter().zip(chosen).find(|(_, is_chosen)| *is_chosen);
        first.map_or_else(Path::root, |(place, _)| Path::new(&place.path()).key(self.label()))
    }

    fn is_by_trusted_writer(&self) -> bool {
        self.settings.trusted_writers.include(&self.request.user)
    }

    fn is_by(&self, controller: Controller) -> bool {
        controller.is(&self.request.user, self.settings.trust_controller_manager)
    }

    fn is_by_own_controller(&self) -> bool {
        self.kind.controllers().iter().any(|controller| self.is_by(*controller))
    }
}
