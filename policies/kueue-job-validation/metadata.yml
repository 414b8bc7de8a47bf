rules:
  # generated: rules
  - {"apiGroups":["batch"],"apiVersions":["v1"],"resources":["jobs"],"operations":["CREATE","UPDATE"]}
  - {"apiGroups":["kubeflow.org"],"apiVersions":["v2beta1"],"resources":["mpijobs"],"operations":["CREATE","UPDATE"]}
  # end
mutating: false
backgroundAudit: true
contextAwareResources:
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue}
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue}
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: ClusterTrainingRuntime}
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainingRuntime}
hostCapabilities: [kubernetes/get_resource]
annotations:
  io.artifacthub.displayName: Kueue job validation
  io.artifacthub.keywords: kueue, batch, job, mpijob, jobset, ray, kubeflow, topology
  io.artifacthub.resources: Job, MPIJob, JobSet, RayJob, RayCluster, RayService, PyTorchJob, TFJob, XGBoostJob, PaddleJob, JAXJob, TrainJob, AppWrapper
  io.kubewarden.policy.description: Refuses the jobs that Kueue would refuse, for their labels, their annotations or a change to them
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: medium
  io.batchwarden.upstream: Kueue
  io.batchwarden.upstream-webhooks: .kb.io
  io.batchwarden.upstream-core: "true"
  io.batchwarden.opt-in: "true"
  io.batchwarden.on-in-check: "true"
  io.batchwarden.requires-api: kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2
  io.batchwarden.skip-system-namespaces: "true"
  # generated: job kinds
  io.batchwarden.job-kinds: >-
    [{"apiVersion":"batch/v1","kind":"Job","suspendField":"/spec/suspend"},
    {"apiVersion":"kubeflow.org/v2beta1","kind":"MPIJob","suspendField":"/spec/runPolicy/suspend"},
    {"apiVersion":"ray.io/v1","kind":"RayJob","suspendField":"/spec/suspend","optInRule":{"apiGroups":["ray.io"],"apiVersions":["v1"],"resources":["rayjobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"ray.io/v1","kind":"RayCluster","suspendField":"/spec/suspend","optInRule":{"apiGroups":["ray.io"],"apiVersions":["v1"],"resources":["rayclusters"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"ray.io/v1","kind":"RayService","suspendField":"/spec/rayClusterConfig/suspend","optInRule":{"apiGroups":["ray.io"],"apiVersions":["v1"],"resources":["rayservices"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"jobset.x-k8s.io/v1alpha2","kind":"JobSet","suspendField":"/spec/suspend","optInRule":{"apiGroups":["jobset.x-k8s.io"],"apiVersions":["v1alpha2"],"resources":["jobsets"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"workload.codeflare.dev/v1beta2","kind":"AppWrapper","suspendField":"/spec/suspend","optInRule":{"apiGroups":["workload.codeflare.dev"],"apiVersions":["v1beta2"],"resources":["appwrappers"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"trainer.kubeflow.org/v1alpha1","kind":"TrainJob","suspendField":"/spec/suspend","optInRule":{"apiGroups":["trainer.kubeflow.org"],"apiVersions":["v1alpha1"],"resources":["trainjobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"kubeflow.org/v1","kind":"TFJob","suspendField":"/spec/runPolicy/suspend","optInRule":{"apiGroups":["kubeflow.org"],"apiVersions":["v1"],"resources":["tfjobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"kubeflow.org/v1","kind":"PyTorchJob","suspendField":"/spec/runPolicy/suspend","optInRule":{"apiGroups":["kubeflow.org"],"apiVersions":["v1"],"resources":["pytorchjobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"kubeflow.org/v1","kind":"PaddleJob","suspendField":"/spec/runPolicy/suspend","optInRule":{"apiGroups":["kubeflow.org"],"apiVersions":["v1"],"resources":["paddlejobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"kubeflow.org/v1","kind":"XGBoostJob","suspendField":"/spec/runPolicy/suspend","optInRule":{"apiGroups":["kubeflow.org"],"apiVersions":["v1"],"resources":["xgboostjobs"],"operations":["CREATE","UPDATE"]}},
    {"apiVersion":"kubeflow.org/v1","kind":"JAXJob","suspendField":"/spec/runPolicy/suspend","optInRule":{"apiGroups":["kubeflow.org"],"apiVersions":["v1"],"resources":["jaxjobs"],"operations":["CREATE","UPDATE"]}}]
  # end
