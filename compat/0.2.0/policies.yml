grove-name-validation:
  module: file://grove-name-validation.wasm
  policyMode: monitor
  allowedToMutate: false
  settings: {}
job-label-mutation:
  module: file://job-label-mutation.wasm
  policyMode: protect
  allowedToMutate: true
  settings: {}
kueue-job-defaults:
  module: file://kueue-job-defaults.wasm
  policyMode: protect
  allowedToMutate: true
  settings: {}
  contextAwareResources:
  - apiVersion: v1
    kind: Namespace
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: AdmissionCheck
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: AdmissionCheck
  - apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
  - apiVersion: v1
    kind: Pod
  - apiVersion: apps/v1
    kind: Deployment
  - apiVersion: apps/v1
    kind: ReplicaSet
  - apiVersion: apps/v1
    kind: StatefulSet
  - apiVersion: batch/v1
    kind: Job
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
  - apiVersion: kubeflow.org/v1
    kind: JAXJob
  - apiVersion: kubeflow.org/v1
    kind: PaddleJob
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
  - apiVersion: kubeflow.org/v1
    kind: TFJob
  - apiVersion: kubeflow.org/v1
    kind: XGBoostJob
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
  - apiVersion: ray.io/v1
    kind: RayCluster
  - apiVersion: ray.io/v1
    kind: RayJob
  - apiVersion: ray.io/v1
    kind: RayService
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
  - apiVersion: workload.codeflare.dev/v1beta2
    kind: AppWrapper
  hostCapabilities:
  - kubernetes/get_resource
  jobKinds:
  - JobSet
kueue-job-fit:
  module: file://kueue-job-fit.wasm
  policyMode: monitor
  allowedToMutate: false
  settings: {}
  contextAwareResources:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Cohort
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: Cohort
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ResourceFlavor
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: AdmissionCheck
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: AdmissionCheck
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Topology
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: Topology
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: WorkloadPriorityClass
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: WorkloadPriorityClass
  - apiVersion: v1
    kind: LimitRange
  - apiVersion: v1
    kind: Namespace
  - apiVersion: node.k8s.io/v1
    kind: RuntimeClass
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainingRuntime
  - apiVersion: v1
    kind: Pod
  - apiVersion: apps/v1
    kind: Deployment
  - apiVersion: apps/v1
    kind: ReplicaSet
  - apiVersion: apps/v1
    kind: StatefulSet
  - apiVersion: batch/v1
    kind: Job
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
  - apiVersion: kubeflow.org/v1
    kind: JAXJob
  - apiVersion: kubeflow.org/v1
    kind: PaddleJob
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
  - apiVersion: kubeflow.org/v1
    kind: TFJob
  - apiVersion: kubeflow.org/v1
    kind: XGBoostJob
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
  - apiVersion: ray.io/v1
    kind: RayCluster
  - apiVersion: ray.io/v1
    kind: RayJob
  - apiVersion: ray.io/v1
    kind: RayService
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
  - apiVersion: workload.codeflare.dev/v1beta2
    kind: AppWrapper
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
  - kubernetes/list_resources_by_namespace
  jobKinds:
  - JobSet
kueue-job-validation:
  module: file://kueue-job-validation.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
  contextAwareResources:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: LocalQueue
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainingRuntime
  hostCapabilities:
  - kubernetes/get_resource
  jobKinds:
  - JobSet
kueue-queue-defaults:
  module: file://kueue-queue-defaults.wasm
  policyMode: protect
  allowedToMutate: true
  settings: {}
kueue-queue-health:
  module: file://kueue-queue-health.wasm
  policyMode: monitor
  allowedToMutate: false
  settings: {}
  contextAwareResources:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Cohort
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: Cohort
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: ResourceFlavor
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: AdmissionCheck
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: AdmissionCheck
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: Topology
  - apiVersion: kueue.x-k8s.io/v1beta1
    kind: Topology
  - apiVersion: v1
    kind: Namespace
  hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_all
kueue-queue-validation:
  module: file://kueue-queue-validation.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
kueue-quota-guard:
  module: file://kueue-quota-guard.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
  contextAwareResources:
  - apiVersion: v1
    kind: Namespace
  - apiVersion: apps/v1
    kind: StatefulSet
  hostCapabilities:
  - kubernetes/get_resource
kueue-workload-validation:
  module: file://kueue-workload-validation.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
managed-label-guard:
  module: file://managed-label-guard.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
mnnvl-group-validation:
  module: file://mnnvl-group-validation.wasm
  policyMode: protect
  allowedToMutate: false
  settings: {}
