rules:
  - apiGroups: [grove.io]
    apiVersions: [v1alpha1]
    resources: [podcliquesets]
    operations: [CREATE, UPDATE]
mutating: false
backgroundAudit: true
annotations:
  io.artifacthub.displayName: Grove MNNVL group validation
  io.artifacthub.keywords: grove, gpu, nvlink, mnnvl
  io.artifacthub.resources: PodCliqueSet
  io.kubewarden.policy.description: Refuses PodCliqueSets whose grove.io/mnnvl-group annotations are invalid, in conflict or changed
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.requires-api: grove.io/v1alpha1
