# An operator's values for the chart of 0.2.0, with every kind of key that it had.
registry: registry.example/team/batchwarden
kubewardenNamespace: cattle-kubewarden-system
kueueNamespace: queues
jobKinds: [JobSet, RayJob]
policyServer: {name: batch, serviceAccount: batch-policies}
auditScanner: {serviceAccount: scanner}
policies:
  job-label-mutation:
    digest: sha256:0000000000000000000000000000000000000000000000000000000000000000
    settings:
      trustedWriters: &writers [{username: platform, groups: [operators]}]
  managed-label-guard:
    settings: {trustedWriters: *writers, allowScaling: false}
  managed-pod-gate:
    enabled: true
    implementation: native
    settings: {exemptNamespaces: [monitoring]}
  grove-name-validation:
    mode: protect
    settings: {action: deny}
  kueue-job-fit:
    settings:
      resources:
        excludeResourcePrefixes: [rdma/]
        transformations: [{input: nvidia.com/mig-1g.5gb, strategy: Replace, outputs: {example.com/credits: "0.5"}}]
  kueue-quota-guard:
    enabled: true
    settings: {resources: [nvidia.com/gpu, nvidia.com/mig-*], exemptNamespaces: [gpu-operator]}
  kueue-pod-defaults:
    enabled: true
    settings: {useDefaultQueue: false}
