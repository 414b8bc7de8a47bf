rules:
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [jobs, cronjobs]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets, daemonsets]
    operations: [CREATE, UPDATE]
mutating: true
backgroundAudit: false
annotations:
  io.artifacthub.displayName: Managed label on Jobs
  io.artifacthub.keywords: fleet, job, label, mutation
  io.artifacthub.resources: Job, CronJob, Deployment, StatefulSet, DaemonSet
  io.kubewarden.policy.description: Puts the managed label on the Jobs, CronJobs and Deployments of a trusted writer
  io.kubewarden.policy.category: Workload management
  io.kubewarden.policy.severity: low
  io.batchwarden.family: managed-label
  io.batchwarden.family-settings: labelKey, labelValue, trustedWriters
