rules:
  # generated: rules
  - {apiGroups: ["batch"], apiVersions: [v1], resources: [jobs], operations: [CREATE, UPDATE]}
  - {apiGroups: ["kubeflow.org"], apiVersions: [v2beta1], resources: [mpijobs], operations: [CREATE, UPDATE]}
  # end
mutating: false
backgroundAudit: true
contextAwareResources:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue}
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue}
hostCapabilities: [kubernetes/get_resource]
annotations:
  io.artifacthub.displayName: Kueue job validation
  io.artifacthub.keywords: kueue, batch, job, mpijob, topology
  io.artifacthub.resources: Job, MPIJob
  io.kubewarden.policy.description: Refuses Jobs and MPIJobs whose Kueue labels and annotations are invalid, or change when they may not
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.upstream: Kueue
  io.batchwarden.upstream-webhooks: .kb.io
  io.batchwarden.requires-api: kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2
  io.batchwarden.skip-system-namespaces: "true"
  # generated: job kinds
  io.batchwarden.job-kinds: >-
    [{"apiVersion":"batch/v1","kind":"Job","suspendField":"/spec/suspend"},
    {"apiVersion":"kubeflow.org/v2beta1","kind":"MPIJob","suspendField":"/spec/runPolicy/suspend"}]
  # end
