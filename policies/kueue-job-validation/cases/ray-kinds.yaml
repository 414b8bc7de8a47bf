# The rules that all kinds share, on Ray's kinds.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &cluster
    headGroupSpec: {template: *template}
    workerGroupSpecs: [{groupName: small, replicas: 2, template: *template}]
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
objects:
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
cases:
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
