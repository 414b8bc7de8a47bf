//! Keeps guarded resources behind Kueue: no Pod that asks for one is scheduled unless Kueue admitted it or the job above it.
//!
//! It judges the objects that users make, and trusts what known controllers make from those.

mod audit;
mod create;
mod delete;
mod scale;
mod serving;
mod settings;
mod survey;
mod undercount;
mod update;
mod workload;

use shared::json::Json;
use shared::kueue::scope::Scope;
use shared::policy::settings::SettingsError;
use shared::{Change, Denial, Finding, Policy, Purpose, Request, Verdict};

use crate::settings::QuotaGuard;
use crate::workload::{Workload, is_judged};

shared::export!(QuotaGuard);

impl Policy for QuotaGuard {
    fn check_settings(&self) -> Result<(), SettingsError> {
        self.check()
    }

    fn admit<'a>(&self, request: &Request<'a>) -> Result<Verdict<'a>, Denial> {
        if self.exempts(request) {
            return Ok(Verdict::accept());
        }
        let by_controller = self.is_controller(&request.user.name);
        if scale::is_scale(request) && !by_controller {
            return match scale::fault(request, self)? {
                Some((set, fault)) => self.verdict(request, &set, Some(fault.into())),
                None => Ok(Verdict::accept()),
            };
        }
        if !is_judged(request) {
            return Ok(Verdict::accept());
        }
        let read = |object: Json<'a>| Workload::read(object, request, self);
        let (workload, fault) = match request.change()? {
            Change::Create(new) => {
                let new = read(new)?;
                let fault = match request.purpose == Purpose::Audit {
                    true => audit::fault(&new)?,
                    false => create::fault(&new, by_controller)?.map(Finding::from),
                };
                (new, fault)
            }
            Change::Update { old, new } => {
                let (old, new) = (read(old)?, read(new)?);
                let fault = update::fault(&old, &new, &request.user.name)?.map(Finding::from);
                (if new.guarded().is_some() { new } else { old }, fault)
            }
            Change::Other
                if request.operation == "DELETE"
                    && !by_controller
                    && delete::may_orphan(request)? =>
            {
                let old = read(request.old_object)?;
                let fault = delete::fault(&old, request)?.map(Finding::from);
                (old, fault)
            }
            Change::Other => return Ok(Verdict::accept()),
        };
        self.verdict(request, &workload, fault)
    }
}

impl QuotaGuard {
    fn verdict<'a>(
        &self,
        request: &Request<'_>,
        workload: &Workload<'_, '_>,
        fault: Option<Finding>,
    ) -> Result<Verdict<'a>, Denial> {
        let Some(demand) = workload.demand() else { return Ok(Verdict::accept()) };
        let warning = if request.operation == "CREATE" { create::warning(workload)? } else { None };
        // Last, since it may take a lookup.
        let is_managed = || Scope::new(self.configuration(), request).is_namespace_managed();
        Ok(match (fault, warning) {
            (Some(fault), _) if is_managed()? => {
                let finding = fault.after(&format!("{demand}, "));
                Verdict::deny(Denial::forbidden(finding.at(&workload.guarded_field())))
            }
            (None, Some(warning)) if is_managed() == Ok(true) => {
                let finding = Finding::from(format!("{demand}, {warning}"));
                Verdict::accept().with_warnings(vec![finding.at(&workload.guarded_field())])
            }
            _ => Verdict::accept(),
        })
    }
}

#[test]
fn metadata_is_current() {
    use shared::kueue::declare::{Registration, keep_current_with};
    use shared::kueue::templates;

    keep_current_with(env!("CARGO_MANIFEST_DIR"), &templates::ALL, |framework| {
        Some(match delete::may_leave_pods_behind(framework) {
            true => Registration::always(&["CREATE", "UPDATE", "DELETE"]),
            false => Registration::always(&["CREATE", "UPDATE"]),
        })
    })
    .unwrap();
}
