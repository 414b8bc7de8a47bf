rules:
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [workloads]
    operations: [CREATE, UPDATE]
  # On its own, because Kubewarden's audit gives up on a policy with a subresource in a CREATE rule.
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [workloads/status]
    operations: [UPDATE]
mutating: false
backgroundAudit: true
annotations:
  io.artifacthub.displayName: Kueue Workload validation
  io.artifacthub.keywords: kueue, batch, workload, quota
  io.artifacthub.resources: Workload
  io.kubewarden.policy.description: Refuses the Workloads and Workload status updates that Kueue would refuse
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.upstream: Kueue
  io.batchwarden.upstream-webhooks: .kb.io
  io.batchwarden.upstream-core: "true"
  io.batchwarden.opt-in: "true"
  io.batchwarden.on-in-check: "true"
  io.batchwarden.requires-api: kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2
