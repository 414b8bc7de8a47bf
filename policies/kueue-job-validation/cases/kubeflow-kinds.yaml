# The rules that all kinds share, on the kinds of kubeflow.org/v1.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
objects:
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
cases:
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
