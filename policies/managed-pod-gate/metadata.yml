rules:
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [pods]
    operations: [CREATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [replicasets]
    operations: [CREATE]
mutating: false
backgroundAudit: false
annotations:
  io.artifacthub.displayName: Managed Pod gate
  io.artifacthub.keywords: fleet, hub, pod, gate
  io.artifacthub.resources: Pod, ReplicaSet
  io.kubewarden.policy.description: On a hub cluster, admits only the Pods and ReplicaSets that controllers create for managed workloads
  io.kubewarden.policy.category: Workload management
  io.kubewarden.policy.severity: high
  io.batchwarden.opt-in: "true"
  io.batchwarden.skip-system-namespaces: "true"
  io.batchwarden.family: managed-label
  io.batchwarden.family-settings: labelKey, labelValue
  io.batchwarden.family-allows: reservedNamespacePrefixes
  io.batchwarden.relies-on: managed-label-guard
  io.batchwarden.relies-on-or-else: any user can label a template and pass this gate
