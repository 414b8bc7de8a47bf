# An operator's values for the chart of 0.1.0, with every kind of key that it had.
registry: registry.example/team/batchwarden
kubewardenNamespace: cattle-kubewarden-system
kueueNamespace: queues
policyServer: {name: batch, serviceAccount: batch-policies}
policies:
  job-label-mutation:
    digest: sha256:0000000000000000000000000000000000000000000000000000000000000000
    settings:
      trustedWriters: &writers [{username: platform, groups: [operators]}]
      kinds: [Job, StatefulSet]
  managed-label-guard:
    mode: monitor
    settings: {trustedWriters: *writers, allowScaling: false}
  managed-pod-gate:
    enabled: true
    implementation: wasm
    settings: {exemptNamespaces: [monitoring]}
  mnnvl-group-validation:
    failurePolicy: Ignore
    settings: {checkAutoMnnvl: false}
  kueue-job-defaults:
    settings:
      manageJobsWithoutQueueName: true
      managedJobsNamespaceSelector: {matchLabels: {batch: "true"}}
      integrations: {frameworks: [batch/job], externalFrameworks: [Pipeline.v1.example.com]}
  kueue-workload-validation: {enabled: false}
