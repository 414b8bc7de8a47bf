use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use check::{Checker, Observer, Options, Paths, STDIN, user};
use clap::builder::NonEmptyStringValueParser;
use harness::PolicySpec;
use harness::review::UserInfo;
use indicatif::ProgressBar;

use crate::policy_set::{PolicyArgs, Pull, Purpose};
use crate::report::{self, Format, Style, Summary};
use crate::{Status, terminal};

/// A shorter run ends before a bar could be read.
const OBJECTS_FOR_PROGRESS_BAR: usize = 500;

/// Tell, without a cluster, what the policies will do with manifests or AdmissionReviews
#[derive(clap::Args)]
#[command(after_help = "Examples:
  batchwarden check --strict manifests/
  helm template my-app ./chart | batchwarden check -n team-a
  batchwarden check --as aksService --as-group system:masters --enable managed-pod-gate job.yaml
  batchwarden check --old main/manifests manifests/ -o sarif > batchwarden.sarif

Exit status: 0 if all is admitted, 1 if anything is denied or, with --strict, warned of, 2 for bad input or usage.")]
pub struct Args {
    /// YAML or JSON files, folders to search for them, or - for standard input [default: -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The user who applies the manifests
    #[arg(long = "as", value_name = "USER", default_value = user::UNTRUSTED, value_parser = NonEmptyStringValueParser::new())]
    user: String,
    /// A group of that user; may be repeated
    #[arg(long = "as-group", value_name = "GROUP")]
    groups: Vec<String>,
    /// For manifests that name none
    #[arg(short, long, default_value = "default", value_parser = NonEmptyStringValueParser::new())]
    namespace: String,
    /// Objects that exist in the cluster, for lookups and namespace selectors; may be repeated
    #[arg(long, value_name = "PATH")]
    context: Vec<PathBuf>,
    /// Leave out what Kubernetes' controllers would create, such as a Job's Pods
    #[arg(long)]
    no_expand: bool,
    /// Exit with 1 on a warning too, such as that of a job that will never start
    #[arg(long)]
    strict: bool,
    #[arg(short, long, value_enum, default_value = "text")]
    output: Format,
    /// In text, also list what is admitted unchanged, and the skipped files
    #[arg(short, long)]
    verbose: bool,
    /// The earlier manifests. An object that is among them is judged as an update; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Updates")]
    old: Vec<PathBuf>,
    /// The user who applied the earlier manifests [default: the --as user, with its groups]
    #[arg(long, value_name = "USER", requires = "old", help_heading = "Updates", value_parser = NonEmptyStringValueParser::new())]
    old_as: Option<String>,
    /// A group of that user; may be repeated
    #[arg(long, value_name = "GROUP", requires = "old_as", help_heading = "Updates")]
    old_as_group: Vec<String>,
    /// Record each manifest in the last-applied annotation, as a client-side `kubectl apply` does
    #[arg(long, help_heading = "Updates")]
    client_side_apply: bool,
    #[command(flatten)]
    policies: PolicyArgs,
}

pub fn run(mut args: Args) -> Result<Status> {
    if args.paths.is_empty() {
        ensure!(!io::stdin().is_terminal(), "name a file or a folder, or pipe manifests in");
        args.paths.push(STDIN.into());
    }
    let specs = args.policies.load(Purpose::Check, Pull::Missing)?;
    let user = user::authenticated(&args.user, args.groups);
    let old_user = args.old_as.map(|name| user::authenticated(&name, args.old_as_group));
    warn_of_missing_groups(&user, "--as-group", &specs);
    if let Some(old_user) = &old_user {
        warn_of_missing_groups(old_user, "--old-as-group", &specs);
    }

    let terminal = Terminal::default();
    let checker = Checker::new(specs, &terminal)?;
    if args.policies.names_a_file() {
        checker.check_settings()?;
    }
    let options = Options {
        user,
        old_user,
        namespace: args.namespace,
        expand: !args.no_expand,
        client_side_apply: args.client_side_apply,
    };
    let paths = Paths { new: args.paths, old: args.old, context: args.context };
    let report = checker.run(&paths, &options, &terminal)?;
    terminal.progress.get().inspect(|bar| bar.finish_and_clear());

    let summary = Summary::of(&report);
    let style = Style { format: args.output, verbose: args.verbose, strict: args.strict };
    report::print(&report, &summary, style)?;
    Ok(match summary {
        Summary { errors: 1.., .. } => Status::BadInput,
        Summary { denied: 1.., .. } => Status::Failed,
        Summary { warnings: 1.., .. } if args.strict => Status::Failed,
        _ => Status::Passed,
    })
}

fn warn_of_missing_groups(user: &UserInfo, flag: &str, policies: &[PolicySpec]) {
    let missing = user::missing_groups(user, policies);
    if !missing.is_empty() {
        let name = user.username.as_deref().unwrap_or_default();
        let flags: Vec<_> = missing.iter().map(|group| format!("{flag} {group}")).collect();
        terminal::warn(format_args!("{name} is a trusted writer only with {}", flags.join(" ")));
    }
}

#[derive(Default)]
struct Terminal {
    progress: OnceLock<ProgressBar>,
}

impl Observer for Terminal {
    fn warn(&self, message: &str) {
        terminal::warn(message);
    }

    fn start(&self, objects: usize) {
        if objects >= OBJECTS_FOR_PROGRESS_BAR {
            self.progress.get_or_init(|| terminal::progress_bar(objects));
        }
    }

    fn advance(&self) {
        if let Some(bar) = self.progress.get() {
            bar.inc(1);
        }
    }
}
