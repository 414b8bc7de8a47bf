use crate::*;

const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";

#[test]
fn a_folder_is_searched_and_other_files_are_skipped() {
    let folder = Folder::new()
        .file("b/c.YML", format!("# head\n---\n---\n{CONFIG_MAP}---\n{CONFIG_MAP}"))
        .objects("a.json", &[object("v1", "Secret", "a")])
        .file(".git/hidden.yaml", "[")
        .file("README.md", "[")
        .file("values.yaml", "image: app\nmetadata: {}\n")
        .file("kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {name: a}\n")
        .file("chart/Chart.yaml", "apiVersion: v2\nname: a\n")
        .file("chart/templates/job.yaml", "{{ if .Values.job }}");
    assert_eq!(folder.column(".", "/file"), json!(["a.json", "b/c.YML", "b/c.YML"]));
    assert_eq!(folder.column(".", "/line"), json!([1, 4, 9]));
    assert_eq!(
        folder.report(".")["skipped"],
        json!([
            "README.md",
            "chart/Chart.yaml",
            "chart/templates",
            "kustomization.yaml",
            "values.yaml"
        ])
    );
    let run = folder.check(".");
    assert_eq!(
        run.stdout,
        "not checked: 1 path with a chart's templates, which `helm template` must render first; -v lists each\n\
         3 objects: 3 admitted (3 matched no policy), 0 denied; 5 files skipped\n"
    );
    assert_eq!(run.stderr, "");
    assert_eq!(run.status, 0);
}

#[test]
fn standard_input_may_come_from_powershell() {
    let text = format!("\u{feff}# é\r\n{}\r\n", forged());
    let folder = Folder::new()
        .file("stdin", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for arguments in ["", "-"] {
        assert!(folder.check(arguments).stdout.starts_with("stdin:2: denied Job default/a\n"));
    }
    assert_eq!(folder.check("- --old -").stderr, "error: standard input can be read only once\n");
}

#[test]
fn lists_are_unpacked() {
    let text = "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: a}}\n\
                - {apiVersion: v1, kind: Service, metadata: {name: a}}\nkind: List\n---\n\
                {apiVersion: v1, kind: List, items: null}\n---\n\
                apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n";
    let folder = Folder::new().file("a.yaml", text);
    assert_eq!(folder.column(".", "/kind"), json!(["Secret", "Service", "ConfigMap"]));
    assert_eq!(folder.column(".", "/line"), json!([3, 4, 12]));
}

#[test]
fn a_list_inside_a_list_hides_nothing() {
    let list = |item| json!({"apiVersion": "v1", "kind": "List", "metadata": {"name": "a"}, "items": [item]});
    let folder = Folder::new().objects("a.json", &[list(list(forged()))]);
    assert_eq!(folder.column(".", "/verdict"), json!(["denied"]));
}

#[test]
fn a_bad_file_is_reported_and_the_rest_is_checked() {
    let folder = Folder::new()
        .file("a.yaml", format!("{CONFIG_MAP}  name: b\n"))
        .objects("b.json", &[forged()])
        .file("c.yaml", [b"\xff\n", CONFIG_MAP.as_bytes()].concat());
    let run = folder.check(". missing.yaml");
    assert_eq!(
        run.stderr,
        "error: a.yaml:5: the key \"name\" is given twice\n\
         error: c.yaml: line 1: not valid UTF-8 text\n\
         error: missing.yaml: No such file or directory (os error 2)\n"
    );
    assert!(run.stdout.ends_with("1 object: 0 admitted, 1 denied; 3 errors\n"), "{}", run.stdout);
    assert_eq!(run.status, 2);
}

#[test]
fn what_kubectl_would_refuse_is_an_error() {
    let job = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: a}\n";
    for (text, expected) in [
        (
            format!("{CONFIG_MAP}  labels: {{enabled: yes}}"),
            "metadata.labels[enabled] must be a string, but kubectl reads the boolean true; quote it",
        ),
        (
            format!("{job}spec: {{template: {{metadata: {{annotations: {{version: 1.0}}}}}}}}"),
            "spec.template.metadata.annotations[version] must be a string, but kubectl reads the number 1; quote it",
        ),
        (
            format!("{CONFIG_MAP}  namespace: 010"),
            "metadata.namespace must be a string, but kubectl reads the number 8; quote it",
        ),
        (format!("{CONFIG_MAP}  labels: [a]"), "metadata.labels must be a map of strings"),
        (
            job.replace("apiVersion", "apiversion"),
            "not a Kubernetes object: it has no apiVersion, only \"apiversion\"",
        ),
        (
            job.replace("kind", "kind\u{a0}"),
            "not a Kubernetes object: it has no kind, only \"kind\\u{a0}\"",
        ),
        (job.replace(' ', "\u{a0}"), "not a Kubernetes object: it has no apiVersion"),
        (job.replace("Job", "JOB"), "the kind JOB is spelt Job"),
        (job.replace("Job", "Job."), "\"Job.\" is not a kind"),
        (job.replace("batch", "Batch"), "\"Batch/v1\" is not an apiVersion"),
        (job.replace("batch/", ""), "v1 has no kind Job; Job is in batch/v1"),
        (job.replace("name", "nme"), "this Job has no metadata.name"),
        (job.replace("metadata", "Metadata") + "spec: {}", "this Job has no metadata.name"),
        (
            format!("[{}]", forged()),
            "not a Kubernetes object but a list; separate objects with ---, or put them in a List",
        ),
        (
            "{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: a}}"
                .to_owned(),
            "AdmissionReview: request: missing field `kind`",
        ),
    ] {
        let run = Folder::new().file("a.yaml", text).check(".");
        assert_eq!((run.status, run.stderr), (2, format!("error: a.yaml:1: {expected}\n")));
    }
}

#[test]
fn finding_no_object_is_an_error() {
    let folder = Folder::new().file("values.yaml", "image: app\n");
    for (arguments, expected) in [
        (".", "found no Kubernetes object in ."),
        ("-", "found no Kubernetes object in stdin"),
        ("values.yaml", "values.yaml:1: not a Kubernetes object: it has no apiVersion"),
    ] {
        let run = folder.check(arguments);
        assert_eq!((run.status, run.stderr), (2, format!("error: {expected}\n")));
    }
}

#[test]
fn captured_reviews_are_judged_as_their_own_users() {
    let reviews = concat!(env!("CARGO_MANIFEST_DIR"), "/../harness/tests/reviews");
    let mut folder = Folder::new();
    for file in fs::read_dir(reviews).unwrap().map(Result::unwrap) {
        folder = folder.file(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let report = folder.report(&format!(". {WRITER}"));
    let denied =
        report["results"].as_array().unwrap().iter().filter(|of| of["verdict"] == "denied");
    assert_eq!(
        denied.map(|result| result["file"].clone()).collect::<Value>(),
        json!([
            "deployment-update-alice-image-swap.validating.json",
            "job-create-alice-sets-label.validating.json",
            "pod-status-update-alice-adds-label.validating.json"
        ])
    );
    assert_eq!((&report["summary"]["mutated"], &report["errors"]), (&json!(4), &json!([])));
}

#[test]
fn a_workload_of_a_type_that_is_not_served_is_an_error() {
    let objects = [
        object("batch/v1beta1", "CronJob", "a"),
        object("batch/v1", "Jobs", "a"),
        object("apps/v1", "ControllerRevision", "a"),
    ];
    let run = Folder::new().objects("a.json", &objects).check("a.json");
    let errors = "error: a.json:1: batch/v1beta1 is not served; CronJob is at v1\nerror: a.json:2: batch/v1 has no kind Jobs\n";
    assert_eq!((run.status, &*run.stderr), (2, errors));
}

#[test]
fn a_path_that_gives_nothing_draws_a_warning() {
    let folder = Folder::new()
        .objects("a.json", &[job(json!({}))])
        .file("b.yaml", "")
        .file("c.yaml", "# none\n");
    let run = folder.check("a.json b.yaml --context c.yaml");
    let warnings =
        "warning: b.yaml holds no Kubernetes object\nwarning: c.yaml holds no Kubernetes object\n";
    assert_eq!((run.status, &*run.stderr), (0, warnings));
}
