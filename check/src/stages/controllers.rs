//! Judges what Kubernetes' controllers would create from a stored object, one step after another.

use anyhow::Result;
use serde_json::Value;

use super::reaction::{Reaction, reaction};
use crate::api_server::write::ApiServer;
use crate::results::Admission;
use crate::rulings::Circumstances;
use crate::user;
use crate::world::Lookups;

/// Ends at the first refusal, since nothing comes of an object that is never stored.
pub fn follow(
    server: &ApiServer<'_>,
    mut parent: Value,
    mut old: Option<Value>,
    root: &mut Admission,
    mut lookups: Lookups,
    circumstances: &Circumstances<'_>,
) -> Result<Vec<Admission>> {
    let mut derived = Vec::new();
    let mut awaited = None;
    // What an advisory policy has said of an object, it would only say again of those made from it.
    let mut answered = root.advisers.clone();
    loop {
        let next = reaction(&parent, old.take().as_ref());
        lookups = lookups.with_owner(parent);
        let cluster = lookups.as_cluster();
        parent = match next {
            Reaction::Nothing => break,
            Reaction::LeftTo(manager) => {
                root.caveat(format!("Pods are not checked: the Job is managed by {manager}"));
                break;
            }
            Reaction::Scales(child) => server.assume_created(
                child,
                &user::controller("deployment-controller"),
                &cluster,
            )?,
            Reaction::Creates { object, controller, once } => {
                let creator = user::controller(controller);
                let mut write =
                    server.begin(object, None, &creator, &cluster, circumstances.clone(), None)?;
                server.validate(&mut write, &cluster, &answered)?;
                let (admission, stored) = server.conclude(write);
                answered.extend_from_slice(&admission.advisers);
                awaited = awaited.or(once);
                derived.push(Admission { once: awaited, ..admission });
                let Some(stored) = stored else { break };
                serde_json::from_str(stored.get())?
            }
        };
    }
    derived.shrink_to_fit();
    Ok(derived)
}
