rules:
  - apiGroups: [grove.io]
    apiVersions: [v1alpha1]
    resources: [podcliquesets]
    operations: [CREATE, UPDATE]
mutating: false
backgroundAudit: true
annotations:
  io.artifacthub.displayName: Grove name validation
  io.artifacthub.keywords: grove, gpu, names, resource claims
  io.artifacthub.resources: PodCliqueSet
  io.kubewarden.policy.description: Warns of PodCliqueSets that get no Pods because a name that Grove generates is too long
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.advisory: "true"
  io.batchwarden.requires-api: grove.io/v1alpha1
