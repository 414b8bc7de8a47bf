# The rules that all kinds share, on the kinds beside Job and MPIJob.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &cluster
    headGroupSpec: {template: *template}
    workerGroupSpecs: [{groupName: small, replicas: 2, template: *template}]
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &runtime
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
    metadata: {name: torch}
    spec: &runtime-spec
      mlPolicy: {numNodes: 2}
      template:
        spec:
          replicatedJobs:
            - name: node
              template:
                metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                spec: {template: *template}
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
  - name: a JobSet may have a queue, a time limit, a priority and a gate
    base: JobSet
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: JobSet"
    base: JobSet
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: JobSet"
    base: JobSet
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: JobSet"
    base: JobSet
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a JobSet may name a Workload"
    base: JobSet
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: JobSet"
    base: JobSet
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: JobSet"
    base: JobSet
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a JobSet cannot be elastic"
      code: 422
  - name: a waiting JobSet may change its labels and drop a gate
    base: JobSet
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running JobSet may not"
    base: JobSet
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: JobSet"
    base: JobSet
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: JobSet"
    base: JobSet
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting JobSet may leave its queue"
    base: JobSet
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: JobSet"
    base: JobSet
    context: [*default]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a JobSet's pod set"
    base: JobSet
    object:
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: JobSet"
    base: JobSet
    object:
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: JobSet"
    base: JobSet
    object:
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.replicatedJobs[1].template.spec.template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-group-pair: a JobSet may group two pod sets"
    base: JobSet
    object:
      spec.replicatedJobs[0].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.replicatedJobs[0].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: "tas-group-pair: JobSet"
    base: JobSet
    object:
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      deny: 'spec.replicatedJobs[1].template.spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": a group must have exactly 2 pod sets'
      code: 422
  # RayJob
  - name: a RayJob may have a queue, a time limit, a priority and a gate
    base: RayJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: RayJob"
    base: RayJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: RayJob"
    base: RayJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: RayJob"
    base: RayJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a RayJob may name a Workload"
    base: RayJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: RayJob"
    base: RayJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: a waiting RayJob may change its labels and drop a gate
    base: RayJob
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running RayJob may not"
    base: RayJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: RayJob"
    base: RayJob
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: RayJob"
    base: RayJob
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting RayJob may leave its queue"
    base: RayJob
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: RayJob"
    base: RayJob
    context: [*default]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a RayJob's pod set"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2"
    expect: allow
  - name: "tas-size-max: RayJob"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "3"
    expect:
      deny: "spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
  - name: "tas-one-mode: RayJob"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-group-pair: a RayJob may group two pod sets"
    base: RayJob
    object:
      spec.rayClusterSpec.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterSpec.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: "tas-group-pair: RayJob"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      deny: 'spec.rayClusterSpec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": a group must have exactly 2 pod sets'
      code: 422
  # RayCluster
  - name: a RayCluster may have a queue, a time limit, a priority and a gate
    base: RayCluster
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: RayCluster"
    base: RayCluster
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: RayCluster"
    base: RayCluster
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: RayCluster"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a RayCluster may name a Workload"
    base: RayCluster
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: RayCluster"
    base: RayCluster
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: a waiting RayCluster may change its labels and drop a gate
    base: RayCluster
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running RayCluster may not"
    base: RayCluster
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: RayCluster"
    base: RayCluster
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: RayCluster"
    base: RayCluster
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting RayCluster may leave its queue"
    base: RayCluster
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: RayCluster"
    base: RayCluster
    context: [*default]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a RayCluster's pod set"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2"
    expect: allow
  - name: "tas-size-max: RayCluster"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "3"
    expect:
      deny: "spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
  - name: "tas-one-mode: RayCluster"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.workerGroupSpecs[0].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-group-pair: a RayCluster may group two pod sets"
    base: RayCluster
    object:
      spec.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: "tas-group-pair: RayCluster"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      deny: 'spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": a group must have exactly 2 pod sets'
      code: 422
  # RayService
  - name: a RayService may have a queue, a time limit, a priority and a gate
    base: RayService
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: RayService"
    base: RayService
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: RayService"
    base: RayService
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: RayService"
    base: RayService
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a RayService may name a Workload"
    base: RayService
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: RayService"
    base: RayService
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: a waiting RayService may change its labels and drop a gate
    base: RayService
    old:
      spec.rayClusterConfig.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running RayService may not"
    base: RayService
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: RayService"
    base: RayService
    old:
      spec.rayClusterConfig.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: RayService"
    base: RayService
    old:
      spec.rayClusterConfig.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting RayService may leave its queue"
    base: RayService
    old:
      spec.rayClusterConfig.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: RayService"
    base: RayService
    context: [*default]
    old:
      spec.rayClusterConfig.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a RayService's pod set"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2"
    expect: allow
  - name: "tas-size-max: RayService"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "3"
    expect:
      deny: "spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
  - name: "tas-one-mode: RayService"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-group-pair: a RayService may group two pod sets"
    base: RayService
    object:
      spec.rayClusterConfig.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterConfig.headGroupSpec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: "tas-group-pair: RayService"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      deny: 'spec.rayClusterConfig.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": a group must have exactly 2 pod sets'
      code: 422
  # PyTorchJob
  - name: a PyTorchJob may have a queue, a time limit, a priority and a gate
    base: PyTorchJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: PyTorchJob"
    base: PyTorchJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: PyTorchJob"
    base: PyTorchJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: PyTorchJob"
    base: PyTorchJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a PyTorchJob may name a Workload"
    base: PyTorchJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: PyTorchJob"
    base: PyTorchJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: PyTorchJob"
    base: PyTorchJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a PyTorchJob cannot be elastic"
      code: 422
  - name: a waiting PyTorchJob may change its labels and drop a gate
    base: PyTorchJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running PyTorchJob may not"
    base: PyTorchJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: PyTorchJob"
    base: PyTorchJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: PyTorchJob"
    base: PyTorchJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting PyTorchJob may leave its queue"
    base: PyTorchJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: PyTorchJob"
    base: PyTorchJob
    context: [*default]
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a PyTorchJob's pod set"
    base: PyTorchJob
    object:
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: PyTorchJob"
    base: PyTorchJob
    object:
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: PyTorchJob"
    base: PyTorchJob
    object:
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.pytorchReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # TFJob
  - name: a TFJob may have a queue, a time limit, a priority and a gate
    base: TFJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: TFJob"
    base: TFJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: TFJob"
    base: TFJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: TFJob"
    base: TFJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a TFJob may name a Workload"
    base: TFJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: TFJob"
    base: TFJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: TFJob"
    base: TFJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a TFJob cannot be elastic"
      code: 422
  - name: a waiting TFJob may change its labels and drop a gate
    base: TFJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running TFJob may not"
    base: TFJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: TFJob"
    base: TFJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: TFJob"
    base: TFJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting TFJob may leave its queue"
    base: TFJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: TFJob"
    base: TFJob
    context: [*default]
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a TFJob's pod set"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: TFJob"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: TFJob"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.tfReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.tfReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # XGBoostJob
  - name: an XGBoostJob may have a queue, a time limit, a priority and a gate
    base: XGBoostJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: XGBoostJob"
    base: XGBoostJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: XGBoostJob"
    base: XGBoostJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: XGBoostJob"
    base: XGBoostJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: an XGBoostJob may name a Workload"
    base: XGBoostJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: XGBoostJob"
    base: XGBoostJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: XGBoostJob"
    base: XGBoostJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: an XGBoostJob cannot be elastic"
      code: 422
  - name: a waiting XGBoostJob may change its labels and drop a gate
    base: XGBoostJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running XGBoostJob may not"
    base: XGBoostJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: XGBoostJob"
    base: XGBoostJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: XGBoostJob"
    base: XGBoostJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting XGBoostJob may leave its queue"
    base: XGBoostJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: XGBoostJob"
    base: XGBoostJob
    context: [*default]
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of an XGBoostJob's pod set"
    base: XGBoostJob
    object:
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: XGBoostJob"
    base: XGBoostJob
    object:
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: XGBoostJob"
    base: XGBoostJob
    object:
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.xgbReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.xgbReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # PaddleJob
  - name: a PaddleJob may have a queue, a time limit, a priority and a gate
    base: PaddleJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: PaddleJob"
    base: PaddleJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: PaddleJob"
    base: PaddleJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: PaddleJob"
    base: PaddleJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a PaddleJob may name a Workload"
    base: PaddleJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: PaddleJob"
    base: PaddleJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: PaddleJob"
    base: PaddleJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a PaddleJob cannot be elastic"
      code: 422
  - name: a waiting PaddleJob may change its labels and drop a gate
    base: PaddleJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running PaddleJob may not"
    base: PaddleJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: PaddleJob"
    base: PaddleJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: PaddleJob"
    base: PaddleJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting PaddleJob may leave its queue"
    base: PaddleJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: PaddleJob"
    base: PaddleJob
    context: [*default]
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a PaddleJob's pod set"
    base: PaddleJob
    object:
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: PaddleJob"
    base: PaddleJob
    object:
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: PaddleJob"
    base: PaddleJob
    object:
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.paddleReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.paddleReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # JAXJob
  - name: a JAXJob may have a queue, a time limit, a priority and a gate
    base: JAXJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: JAXJob"
    base: JAXJob
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: JAXJob"
    base: JAXJob
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: JAXJob"
    base: JAXJob
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-no-prebuilt: JAXJob"
    base: JAXJob
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: "metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Forbidden: a JAXJob cannot have a prebuilt Workload"
      code: 422
  - name: "job-no-elastic: JAXJob"
    base: JAXJob
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a JAXJob cannot be elastic"
      code: 422
  - name: a waiting JAXJob may change its labels and drop a gate
    base: JAXJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running JAXJob may not"
    base: JAXJob
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: JAXJob"
    base: JAXJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: JAXJob"
    base: JAXJob
    old:
      spec.runPolicy.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting JAXJob may leave its queue"
    base: JAXJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: JAXJob"
    base: JAXJob
    context: [*default]
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  - name: "tas-size-max: a slice may be all Pods of a JAXJob's pod set"
    base: JAXJob
    object:
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
    expect: allow
  - name: "tas-size-max: JAXJob"
    base: JAXJob
    object:
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      deny: "spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4"
      code: 422
  - name: "tas-one-mode: JAXJob"
    base: JAXJob
    object:
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.jaxReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.jaxReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # TrainJob
  - name: a TrainJob may have a queue, a time limit, a priority and a gate
    base: TrainJob
    context: [*runtime]
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: TrainJob"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: TrainJob"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: TrainJob"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a TrainJob may name a Workload"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: TrainJob"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: TrainJob"
    base: TrainJob
    context: [*runtime]
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a TrainJob cannot be elastic"
      code: 422
  - name: a waiting TrainJob may change its labels and drop a gate
    base: TrainJob
    context: [*runtime]
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running TrainJob may not"
    base: TrainJob
    context: [*runtime]
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: TrainJob"
    base: TrainJob
    context: [*runtime]
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: TrainJob"
    base: TrainJob
    context: [*runtime]
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting TrainJob may leave its queue"
    base: TrainJob
    context: [*runtime]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: TrainJob"
    base: TrainJob
    context: [*default, *runtime]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  # AppWrapper
  - name: an AppWrapper may have a queue, a time limit, a priority and a gate
    base: AppWrapper
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: AppWrapper"
    base: AppWrapper
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: AppWrapper"
    base: AppWrapper
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: AppWrapper"
    base: AppWrapper
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: an AppWrapper may name a Workload"
    base: AppWrapper
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: AppWrapper"
    base: AppWrapper
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: AppWrapper"
    base: AppWrapper
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: an AppWrapper cannot be elastic"
      code: 422
  - name: a waiting AppWrapper may change its labels and drop a gate
    base: AppWrapper
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running AppWrapper may not"
    base: AppWrapper
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: AppWrapper"
    base: AppWrapper
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: AppWrapper"
    base: AppWrapper
    old:
      spec.suspend: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting AppWrapper may leave its queue"
    base: AppWrapper
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: AppWrapper"
    base: AppWrapper
    context: [*default]
    old:
      spec.suspend: true
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  # Where the kinds differ
  - name: "tas-group-pair: Kueue does not count the groups of a PyTorchJob"
    base: PyTorchJob
    object:
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: Kueue does not read an AppWrapper's topology
    base: AppWrapper
    object:
      spec.components[0].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.components[0].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: "job-queue-name: Kueue judges it only when a PyTorchJob is created"
    base: PyTorchJob
    old:
      spec.runPolicy.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect: allow
  - name: "job-queue-name: it judges a JobSet on update too"
    base: JobSet
    old:
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: a PyTorchJob that names no queue passes, since Kueue does not ship it enabled
    base: PyTorchJob
    object:
      metadata.labels: null
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: with its integration given, it is judged
    base: PyTorchJob
    settings: {integrations: {frameworks: [kubeflow.org/pytorchjob]}}
    object:
      metadata.labels: null
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.pytorchReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.pytorchReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-one-mode: a TFJob's Chief"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Chief].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.tfReplicaSpecs[Chief].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.tfReplicaSpecs[Chief].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-one-mode: a TFJob's Master"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Master].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.tfReplicaSpecs[Master].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.tfReplicaSpecs[Master].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-one-mode: a TFJob's PS"
    base: TFJob
    object:
      spec.tfReplicaSpecs[PS].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.tfReplicaSpecs[PS].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.tfReplicaSpecs[PS].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-one-mode: a TFJob's Evaluator"
    base: TFJob
    object:
      spec.tfReplicaSpecs[Evaluator].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.tfReplicaSpecs[Evaluator].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "spec.tfReplicaSpecs[Evaluator].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  # Bad input
  - name: an unknown replica type is passed over
    base: JAXJob
    object:
      spec.jaxReplicaSpecs[Master].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.jaxReplicaSpecs[Master].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: a null replica spec is passed over
    base: PyTorchJob
    object:
      spec.pytorchReplicaSpecs: {Master: null}
    expect: allow
  - name: a replica spec without a template passes
    base: TFJob
    object:
      spec.tfReplicaSpecs[Worker].template: null
    expect: allow
  - name: a replicated job without a template passes
    base: JobSet
    object:
      spec.replicatedJobs[0].template: null
    expect: allow
  - name: a count past 32 bits does not overflow
    base: JobSet
    object:
      spec.replicatedJobs[1].replicas: 2147483647
    expect: allow
