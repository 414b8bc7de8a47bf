# The kinds beside Job and MPIJob.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &cluster
    headGroupSpec: {template: *template}
    workerGroupSpecs: [{groupName: small, replicas: 2, template: *template}]
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &dispatched
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: dispatch}]}}}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
  - &kueue-patch {manager: kueue.x-k8s.io/manager, trainingRuntimeSpec: {template: {spec: {}}}}
  - &add-kueue-patch {op: add, path: /spec/runtimePatches, value: [*kueue-patch]}
objects:
  JobSet:
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: *queued
    spec:
      replicatedJobs:
        - {name: driver, template: {spec: {template: *template}}}
        - {name: workers, replicas: 2, template: {spec: {parallelism: 3, completions: 2, template: *template}}}
  RayJob:
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: *queued
    spec: {shutdownAfterJobFinishes: true, rayClusterSpec: *cluster}
  RayCluster:
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: *queued
    spec: *cluster
  RayService:
    apiVersion: ray.io/v1
    kind: RayService
    metadata: *queued
    spec: {rayClusterConfig: *cluster}
  PyTorchJob:
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: *queued
    spec: {pytorchReplicaSpecs: {Worker: {replicas: 4, template: *template}}}
  TFJob:
    apiVersion: kubeflow.org/v1
    kind: TFJob
    metadata: *queued
    spec: {tfReplicaSpecs: {Worker: {replicas: 4, template: *template}}}
  XGBoostJob:
    apiVersion: kubeflow.org/v1
    kind: XGBoostJob
    metadata: *queued
    spec: {xgbReplicaSpecs: {Worker: {replicas: 4, template: *template}}}
  PaddleJob:
    apiVersion: kubeflow.org/v1
    kind: PaddleJob
    metadata: *queued
    spec: {paddleReplicaSpecs: {Worker: {replicas: 4, template: *template}}}
  JAXJob:
    apiVersion: kubeflow.org/v1
    kind: JAXJob
    metadata: *queued
    spec: {jaxReplicaSpecs: {Worker: {replicas: 4, template: *template}}}
  TrainJob:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: *queued
    spec: {runtimeRef: {name: torch}}
  AppWrapper:
    apiVersion: workload.codeflare.dev/v1beta2
    kind: AppWrapper
    metadata: *queued
    spec: {components: [{template: {apiVersion: v1, kind: Pod, <<: *template}}]}

cases:
  # JobSet
  - name: "job-suspend: a queued JobSet is suspended"
    base: JobSet
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-suspend: a JobSet without a queue runs"
    base: JobSet
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a JobSet joins the default queue"
    base: JobSet
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-managed-by: MultiKueue takes a JobSet from its own controller"
    base: JobSet
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: jobset.sigs.k8s.io/jobset-controller
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a JobSet keeps another manager"
    base: JobSet
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: example.com/other
    expect: allow
  # RayJob
  - name: "job-suspend: a queued RayJob is suspended"
    base: RayJob
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-suspend: a RayJob without a queue runs"
    base: RayJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a RayJob joins the default queue"
    base: RayJob
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-managed-by: MultiKueue takes a RayJob from its own controller"
    base: RayJob
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: ray.io/kuberay-operator
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a RayJob keeps another manager"
    base: RayJob
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: example.com/other
    expect: allow
  # RayCluster
  - name: "job-suspend: a queued RayCluster is suspended"
    base: RayCluster
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-suspend: a RayCluster without a queue runs"
    base: RayCluster
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a RayCluster joins the default queue"
    base: RayCluster
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-managed-by: MultiKueue takes a RayCluster from its own controller"
    base: RayCluster
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: ray.io/kuberay-operator
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a RayCluster keeps another manager"
    base: RayCluster
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: example.com/other
    expect: allow
  # RayService
  - name: "job-suspend: a queued RayService is suspended"
    base: RayService
    expect:
      patch:
        - {op: add, path: /spec/rayClusterConfig/suspend, value: true}
  - name: "job-suspend: a RayService without a queue runs"
    base: RayService
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a RayService joins the default queue"
    base: RayService
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/rayClusterConfig/suspend, value: true}
  - name: "job-managed-by: MultiKueue takes a RayService from its own controller"
    base: RayService
    context: *dispatched
    object:
      spec.rayClusterConfig.suspend: true
      spec.managedBy: ray.io/kuberay-operator
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a RayService keeps another manager"
    base: RayService
    context: *dispatched
    object:
      spec.rayClusterConfig.suspend: true
      spec.managedBy: example.com/other
    expect: allow
  # PyTorchJob
  - name: "job-suspend: a queued PyTorchJob is suspended"
    base: PyTorchJob
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-suspend: a PyTorchJob without a queue runs"
    base: PyTorchJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a PyTorchJob joins the default queue"
    base: PyTorchJob
    settings: {integrations: {frameworks: [kubeflow.org/pytorchjob]}}
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-managed-by: MultiKueue takes a PyTorchJob from its own controller"
    base: PyTorchJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: kubeflow.org/training-operator
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a PyTorchJob keeps another manager"
    base: PyTorchJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: example.com/other
    expect: allow
  # TFJob
  - name: "job-suspend: a queued TFJob is suspended"
    base: TFJob
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-suspend: a TFJob without a queue runs"
    base: TFJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a TFJob joins the default queue"
    base: TFJob
    settings: {integrations: {frameworks: [kubeflow.org/tfjob]}}
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-managed-by: MultiKueue takes a TFJob from its own controller"
    base: TFJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: kubeflow.org/training-operator
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a TFJob keeps another manager"
    base: TFJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: example.com/other
    expect: allow
  # XGBoostJob
  - name: "job-suspend: a queued XGBoostJob is suspended"
    base: XGBoostJob
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-suspend: an XGBoostJob without a queue runs"
    base: XGBoostJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: an XGBoostJob joins the default queue"
    base: XGBoostJob
    settings: {integrations: {frameworks: [kubeflow.org/xgboostjob]}}
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-managed-by: MultiKueue takes an XGBoostJob from its own controller"
    base: XGBoostJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: kubeflow.org/training-operator
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: an XGBoostJob keeps another manager"
    base: XGBoostJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: example.com/other
    expect: allow
  # PaddleJob
  - name: "job-suspend: a queued PaddleJob is suspended"
    base: PaddleJob
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-suspend: a PaddleJob without a queue runs"
    base: PaddleJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a PaddleJob joins the default queue"
    base: PaddleJob
    settings: {integrations: {frameworks: [kubeflow.org/paddlejob]}}
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-managed-by: MultiKueue takes a PaddleJob from its own controller"
    base: PaddleJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: kubeflow.org/training-operator
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a PaddleJob keeps another manager"
    base: PaddleJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: example.com/other
    expect: allow
  # JAXJob
  - name: "job-suspend: a queued JAXJob is suspended"
    base: JAXJob
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-suspend: a JAXJob without a queue runs"
    base: JAXJob
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: a JAXJob joins the default queue"
    base: JAXJob
    settings: {integrations: {frameworks: [kubeflow.org/jaxjob]}}
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: "job-managed-by: MultiKueue takes a JAXJob from its own controller"
    base: JAXJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: kubeflow.org/training-operator
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: a JAXJob keeps another manager"
    base: JAXJob
    context: *dispatched
    object:
      spec.runPolicy.suspend: true
      spec.runPolicy.managedBy: example.com/other
    expect: allow
  # TrainJob
  - name: "job-suspend: a queued TrainJob is suspended"
    base: TrainJob
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
        - *add-kueue-patch
  - name: "job-suspend: a TrainJob without a queue runs"
    base: TrainJob
    object:
      metadata.labels: null
    expect:
      patch:
        - *add-kueue-patch
  - name: "job-default-queue: a TrainJob joins the default queue"
    base: TrainJob
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/suspend, value: true}
        - *add-kueue-patch
  - name: "job-managed-by: MultiKueue takes a TrainJob from its own controller"
    base: TrainJob
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: trainer.kubeflow.org/trainjob-controller
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
        - *add-kueue-patch
  - name: "job-managed-by: a TrainJob keeps another manager"
    base: TrainJob
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: example.com/other
    expect:
      patch:
        - *add-kueue-patch
  # AppWrapper
  - name: "job-suspend: a queued AppWrapper is suspended"
    base: AppWrapper
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-suspend: an AppWrapper without a queue runs"
    base: AppWrapper
    object:
      metadata.labels: null
    expect: allow
  - name: "job-default-queue: an AppWrapper joins the default queue"
    base: AppWrapper
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/suspend, value: true}
  - name: "job-managed-by: MultiKueue takes an AppWrapper from its own controller"
    base: AppWrapper
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: workload.codeflare.dev/appwrapper-controller
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: an AppWrapper keeps another manager"
    base: AppWrapper
    context: *dispatched
    object:
      spec.suspend: true
      spec.managedBy: example.com/other
    expect: allow
  # Integrations
  - name: a kind that is not among the given integrations passes unchanged
    base: JobSet
    settings: {integrations: {frameworks: [batch/job]}}
    lookups: []
    expect: allow
  - name: a kind that Kueue does not ship enabled gets no default queue
    base: PyTorchJob
    context: [*default]
    lookups: []
    object:
      metadata.labels: null
    expect: allow
  - name: external frameworks alone leave the shipped list in place
    base: PyTorchJob
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - name: a Pod is for kueue-pod-defaults
    base: JobSet
    object:
      apiVersion: v1
      kind: Pod
    expect: allow
  - name: "job-suspend: offline, a RayCluster whose owner is not given is left alone"
    base: RayCluster
    partialCluster: true
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: parent, uid: uid-parent, controller: true}]
    expect: allow
  # Elastic Ray clusters
  - name: "ray-elastic-gate: each template of an elastic RayCluster is gated"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.suspend: true
    expect:
      patch:
        - {op: add, path: /spec/headGroupSpec/template/spec/schedulingGates, value: [{name: kueue.x-k8s.io/elastic-job}]}
        - {op: add, path: /spec/workerGroupSpecs/0/template/spec/schedulingGates, value: [{name: kueue.x-k8s.io/elastic-job}]}
  - name: "ray-elastic-gate: each template of an elastic RayService is gated"
    base: RayService
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.rayClusterConfig.suspend: true
    expect:
      patch:
        - {op: add, path: /spec/rayClusterConfig/headGroupSpec/template/spec/schedulingGates, value: [{name: kueue.x-k8s.io/elastic-job}]}
        - {op: add, path: /spec/rayClusterConfig/workerGroupSpecs/0/template/spec/schedulingGates, value: [{name: kueue.x-k8s.io/elastic-job}]}
  - name: "ray-elastic-gate: other gates stay"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.suspend: true
      spec.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.workerGroupSpecs[0].template.spec.schedulingGates: [{name: example.com/hold}]
    expect:
      patch:
        - {op: add, path: /spec/workerGroupSpecs/0/template/spec/schedulingGates/1, value: {name: kueue.x-k8s.io/elastic-job}}
  - name: "ray-elastic-gate: a RayJob leaves that to its RayCluster"
    base: RayJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.suspend: true
    expect: allow
  # A TrainJob's patch
  - name: "train-runtime-patch: it follows the user's own"
    base: TrainJob
    object:
      spec.suspend: true
      spec.runtimePatches: [{manager: example.com/team}]
    expect:
      patch:
        - {op: add, path: /spec/runtimePatches/1, value: *kueue-patch}
  - name: "train-runtime-patch: it is not added twice"
    base: TrainJob
    object:
      spec.suspend: true
      spec.runtimePatches: [*kueue-patch]
    expect: allow
  - name: "train-runtime-patch: it is left to Kueue's own webhook, which would add a second"
    base: TrainJob
    context:
      - {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: kueue-mutating-webhook-configuration}, webhooks: [{name: mtrainjob.kb.io}]}
    object:
      spec.suspend: true
    expect: allow
  - name: "train-runtime-patch: Kueue's other webhooks do not add it"
    base: TrainJob
    context:
      - {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: kueue-mutating-webhook-configuration}, webhooks: [{name: mjob.kb.io}]}
    object:
      spec.suspend: true
    expect:
      patch:
        - *add-kueue-patch
  # Bad input
  - name: a RayService without a spec is suspended
    base: RayService
    object:
      spec: null
    expect:
      patch:
        - {op: add, path: /spec, value: {rayClusterConfig: {suspend: true}}}
  - name: replicated jobs that are no list are malformed
    base: JobSet
    object:
      spec.replicatedJobs: many
    expect:
      deny: "malformed request: request.object.spec.replicatedJobs must be a list"
      code: 400
