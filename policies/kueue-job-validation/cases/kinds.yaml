# The rules that all kinds share, on JobSet, TrainJob and AppWrapper, and where the kinds differ.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &runtime
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
    metadata: {name: torch}
    spec:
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
