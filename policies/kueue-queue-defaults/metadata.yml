rules:
  - apiGroups: [kueue.x-k8s.io]
    apiVersions: [v1beta1, v1beta2]
    resources: [clusterqueues, resourceflavors, workloads]
    operations: [CREATE]
mutating: true
backgroundAudit: false
annotations:
  io.artifacthub.displayName: Kueue queue defaults
  io.artifacthub.keywords: kueue, batch, queue, defaults
  io.artifacthub.resources: ClusterQueue, ResourceFlavor, Workload
  io.kubewarden.policy.description: Gives new ClusterQueues, ResourceFlavors and Workloads Kueue's finalizer, preemption policies and pod set name
  io.kubewarden.policy.category: Resource mutation
  io.kubewarden.policy.severity: low
  io.batchwarden.upstream: Kueue
  io.batchwarden.upstream-webhooks: .kb.io
  io.batchwarden.upstream-core: "true"
  io.batchwarden.opt-in: "true"
  io.batchwarden.on-in-check: "true"
  io.batchwarden.requires-api: kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2
