//! Users, as an API server presents them to a policy.

use harness::review::UserInfo;
use serde::Deserialize;

use crate::policy_set::PolicySpec;
use crate::terminal;

pub const UNTRUSTED: &str = "untrusted-user";

/// Adds the groups that come with authentication.
pub fn authenticated(name: &str, mut groups: Vec<String>) -> UserInfo {
    let mut implied = Vec::new();
    let account = name.strip_prefix("system:serviceaccount:");
    if let Some((namespace, _)) = account.and_then(|account| account.split_once(':')) {
        implied.push("system:serviceaccounts".to_owned());
        implied.push(format!("system:serviceaccounts:{namespace}"));
    }
    let is_anonymous = name == "system:anonymous";
    implied
        .push(if is_anonymous { "system:unauthenticated" } else { "system:authenticated" }.into());
    implied.retain(|group| !groups.contains(group));
    groups.extend(implied);
    UserInfo::new(name, groups)
}

/// The service account of one of kube-controller-manager's controllers.
pub fn controller(name: &str) -> UserInfo {
    authenticated(&format!("system:serviceaccount:kube-system:{name}"), Vec::new())
}

/// Naming a trusted writer without its groups checks another user than was meant, and may well pass.
pub fn warn_of_missing_groups(user: &UserInfo, flag: &str, specs: &[PolicySpec]) {
    #[derive(Deserialize)]
    struct Writer {
        username: String,
        #[serde(default)]
        groups: Vec<String>,
    }
    let writers_of = |spec: &PolicySpec| {
        let settings = spec.metadata.effective_settings(&spec.config.settings).ok()?;
        Vec::<Writer>::deserialize(settings.get("trustedWriters")?).ok()
    };
    let writers = specs.iter().filter_map(writers_of).flatten();
    let lacking = writers.filter(|writer| user.username.as_ref() == Some(&writer.username)).map(
        |mut writer| {
            writer.groups.retain(|group| !user.groups.iter().flatten().any(|has| has == group));
            writer
        },
    );
    if let Some(Writer { username, groups }) = lacking.min_by_key(|writer| writer.groups.len())
        && !groups.is_empty()
    {
        let flags: Vec<_> = groups.iter().map(|group| format!("{flag} {group}")).collect();
        terminal::warn(format_args!(
            "{username} is a trusted writer only with {}",
            flags.join(" ")
        ));
    }
}
