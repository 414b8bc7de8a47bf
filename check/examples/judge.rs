//! Judges one manifest with the built-in policies: `cargo run --example judge -- examples/job.yaml`.

use batchwarden_check::{Checker, Effect, Error, Options, Paths, Silent};

fn denials(file: &str) -> Result<Vec<String>, Error> {
    let checker = Checker::with_default_policies()?;
    let paths = Paths { new: vec![file.into()], ..Paths::default() };
    let report = checker.run(&paths, &Options::default(), &Silent)?;
    let mut denials: Vec<_> = report.errors.iter().map(ToString::to_string).collect();
    for (request, finding) in report.results.iter().flat_map(|result| result.findings()) {
        if let Effect::Deny { message, .. } = &finding.effect {
            denials.push(format!("{} {}: {message}", request.kind.kind, request.name));
        }
    }
    Ok(denials)
}

fn main() -> Result<(), Error> {
    let file = std::env::args().nth(1).unwrap_or_else(|| "-".to_owned());
    denials(&file)?.iter().for_each(|denial| println!("{denial}"));
    Ok(())
}

#[test]
fn a_forged_label_is_denied_and_a_plain_job_is_not() {
    assert_eq!(denials("../examples/job.yaml").unwrap(), [""; 0]);
    assert_eq!(
        denials("../examples/forged-label.yaml").unwrap(),
        [
            "Job miner: user \"untrusted-user\" may not set the label fleet.azure.com/reconcile in metadata.labels: only a \
          trusted writer, or a controller for an owner, may create a managed object; leave the label out"
        ]
    );
}
