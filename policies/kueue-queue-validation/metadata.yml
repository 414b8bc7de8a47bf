rules:
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [clusterqueues, localqueues, resourceflavors]
    operations: [CREATE, UPDATE]
  # By itself, since Kueue's older releases have no Cohort at these versions.
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [cohorts]
    operations: [CREATE, UPDATE]
mutating: false
backgroundAudit: true
annotations:
  io.artifacthub.displayName: Kueue queue validation
  io.artifacthub.keywords: kueue, batch, queue, quota
  io.artifacthub.resources: ClusterQueue, Cohort, LocalQueue, ResourceFlavor
  io.kubewarden.policy.description: Refuses the ClusterQueues, Cohorts, LocalQueues and ResourceFlavors that Kueue would refuse
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.upstream: Kueue
  io.batchwarden.upstream-webhooks: .kb.io
  io.batchwarden.upstream-core: "true"
  io.batchwarden.opt-in: "true"
  io.batchwarden.on-in-check: "true"
  io.batchwarden.requires-api: kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2
