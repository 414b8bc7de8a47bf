anchors:
  - &pod {containers: [{name: main, image: "app:1"}]}
  - &queued {name: serve, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &replicated
    replicas: 2
    selector: {matchLabels: {app: serve}}
    template: {metadata: {labels: {app: serve}}, spec: *pod}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &by-job [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
  - &workload {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, metadata: {name: statefulset-serve-481d0, namespace: team}}
  - &legacy-workload {<<: *workload, metadata: {name: statefulset-serve-555aa, namespace: team}}
  - &workload-on-hold {<<: *workload, status: {conditions: [{type: QuotaReserved, status: "False", reason: OnHold}]}}

objects:
  Pod: {apiVersion: v1, kind: Pod, metadata: *queued, spec: *pod}
  Deployment: {apiVersion: apps/v1, kind: Deployment, metadata: *queued, spec: *replicated}
  StatefulSet: {apiVersion: apps/v1, kind: StatefulSet, metadata: *queued, spec: *replicated}
  LeaderWorkerSet:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: *queued
    spec: {leaderWorkerTemplate: {size: 3, workerTemplate: {spec: *pod}}}

users:
  alice: {username: alice}
  nobody: {}

cases:
  # The rules of all jobs, on a Pod
  - name: a Pod may have a queue, a time limit, a priority and a gate
    base: Pod
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: Pod"
    base: Pod
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-max-exec-time: Pod"
    base: Pod
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "gates-format: Pod"
    base: Pod
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: budget
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "budget": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
      code: 422
  - name: "job-prebuilt-name: a Pod may name a Workload"
    base: Pod
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect: allow
  - name: "job-prebuilt-name: Pod"
    base: Pod
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Made": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: Pod"
    base: Pod
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a Pod cannot be elastic"
      code: 422
  - name: a waiting Pod may change its labels and drop a gate
    base: Pod
    old:
      spec.schedulingGates: [{name: kueue.x-k8s.io/admission}]
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
      metadata.annotations: null
    expect: allow
  - name: "job-queue-immutable, job-prebuilt-immutable, job-max-exec-immutable, job-priority-class: a running Pod may not"
    base: Pod
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended; metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "60": may change only while the job is and stays suspended; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
      code: 422
  - name: "gates-remove-only: Pod"
    base: Pod
    old:
      spec.schedulingGates: [{name: kueue.x-k8s.io/admission}]
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "job-elastic-immutable: Pod"
    base: Pod
    old:
      spec.schedulingGates: [{name: kueue.x-k8s.io/admission}]
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
      code: 422
  - name: "job-queue-keep: a waiting Pod may leave its queue"
    base: Pod
    old:
      spec.schedulingGates: [{name: kueue.x-k8s.io/admission}]
    object:
      metadata.labels: null
    expect: allow
  - name: "job-queue-keep: Pod"
    base: Pod
    context: [*default]
    old:
      spec.schedulingGates: [{name: kueue.x-k8s.io/admission}]
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
      code: 422
  # Pods
  - name: a Pod that says nothing of Kueue passes
    lookups: []
    object:
      metadata.labels: null
    expect: allow
  - name: "pod-managed-label: true passes"
    object:
      metadata.labels[kueue.x-k8s.io/managed]: "true"
    expect: allow
  - name: "pod-managed-label: nothing else does"
    object:
      metadata.labels[kueue.x-k8s.io/managed]: "false"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/managed]: Forbidden: may only be "true"'
      code: 422
  - name: "pod-managed-owner: a Job's Pod with the label draws a warning"
    object:
      metadata.labels[kueue.x-k8s.io/managed]: "true"
      metadata.ownerReferences: *by-job
    expect:
      warnings:
        - "this Pod has the label kueue.x-k8s.io/managed, and its owner is of a kind that Kueue manages, so Kueue may count it twice"
  - name: "pod-managed-owner: not where Kueue sets it for the parent"
    old:
      metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: statefulset
    object:
      metadata.labels[kueue.x-k8s.io/managed]: "true"
      metadata.ownerReferences: *by-job
    expect: allow
  - name: "pod-managed-owner: nor in an audit of such a Pod"
    user: nobody
    offlineOnly: an API server always names the user
    object:
      metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: statefulset
      metadata.labels[kueue.x-k8s.io/managed]: "true"
      metadata.ownerReferences: *by-job
    expect: allow
  - name: "tas-one-mode: a Pod"
    object:
      metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      deny: "metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology"
      code: 422
  - name: "tas-size-max: a Pod does not know the size of its pod set"
    object:
      metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "8"
    expect: allow
  # Pod groups
  - name: "group-pair: a name and a size pass"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    expect: allow
  - name: "group-pair: the name may be an annotation"
    object:
      metadata.annotations[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    expect: allow
  - name: "group-pair: a name needs a size"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: Required value: kueue.x-k8s.io/pod-group-name needs it"
      code: 422
  - name: "group-pair: a size needs a name"
    object:
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    expect:
      deny: "metadata.labels[kueue.x-k8s.io/pod-group-name]: Required value: kueue.x-k8s.io/pod-group-total-count needs it"
      code: 422
  - name: "group-name: a label"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: Ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/pod-group-name]: Invalid value: "Ring": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "group-name: an annotation comes before the label"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
      metadata.annotations[kueue.x-k8s.io/pod-group-name]: Ring
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/pod-group-name]: Invalid value: "Ring": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "group-size: it must be above 0"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "0"
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: Invalid value: "0": must be a 64-bit integer above 0'
      code: 422
  - name: "group-workload: it may be the group's"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: ring
    expect: allow
  - name: "group-workload: and no other"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: made
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "made": must be the name of the Pod''s group, "ring"'
      code: 422
  - name: "group-immutable: a Pod may join a group"
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    expect: allow
  - name: "group-immutable: it may not move to another"
    old:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    object:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: star
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/pod-group-name]: Invalid value: "star": a Pod may not leave its group'
      code: 422
  - name: "group-retriable: a group may become unretriable"
    old:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
    object:
      metadata.annotations[kueue.x-k8s.io/retriable-in-group]: "false"
    expect: allow
  - name: "group-retriable: and then stays so"
    old:
      metadata.labels[kueue.x-k8s.io/pod-group-name]: ring
      metadata.annotations[kueue.x-k8s.io/pod-group-total-count]: "2"
      metadata.annotations[kueue.x-k8s.io/retriable-in-group]: "false"
    object:
      metadata.annotations[kueue.x-k8s.io/retriable-in-group]: null
    expect:
      deny: 'metadata.annotations[kueue.x-k8s.io/retriable-in-group]: Forbidden: must stay "false" once it is'
      code: 422
  # Deployment
  - name: a Deployment may have a gate, and Kueue does not read its time limit
    base: Deployment
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: Deployment"
    base: Deployment
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: Deployment"
    base: Deployment
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a Deployment cannot be elastic"
      code: 422
  - name: "gates-remove-only: Deployment"
    base: Deployment
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "serving-queue, serving-priority: a Deployment with no ready Pod may change both"
    base: Deployment
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect: allow
  - name: "serving-queue, serving-priority: a Deployment with one may not"
    base: Deployment
    old:
      status: {replicas: 2, readyReplicas: 1}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while no Pod is ready; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while no Pod is ready'
      code: 422
  - name: "serving-queue, serving-priority: a Deployment may drop neither"
    base: Deployment
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": may be replaced, but not removed'
      code: 422
  - name: Kueue does not read a Deployment's topology
    base: Deployment
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: a Deployment may change its Pods and their number
    base: Deployment
    old: {}
    object:
      spec.template.spec.containers[0].resources.requests.cpu: "1"
      spec.replicas: 5
    expect: allow
  # StatefulSet
  - name: a StatefulSet may have a gate, and Kueue does not read its time limit
    base: StatefulSet
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: StatefulSet"
    base: StatefulSet
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: StatefulSet"
    base: StatefulSet
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a StatefulSet cannot be elastic"
      code: 422
  - name: "gates-remove-only: StatefulSet"
    base: StatefulSet
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "serving-queue, serving-priority: a StatefulSet with no ready Pod may change both"
    base: StatefulSet
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect: allow
  - name: "serving-queue, serving-priority: a StatefulSet with one may not"
    base: StatefulSet
    old:
      status: {replicas: 2, readyReplicas: 1}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while no Pod is ready; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while no Pod is ready'
      code: 422
  - name: "serving-queue, serving-priority: a StatefulSet may drop neither"
    base: StatefulSet
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": may be replaced, but not removed'
      code: 422
  - name: Kueue does not read a StatefulSet's topology
    base: StatefulSet
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: "serving-shape: a StatefulSet may change its image and limits, and respell a request"
    base: StatefulSet
    old:
      spec.template.spec.containers[0].resources.requests.cpu: "0.5"
    object:
      spec.template.spec.containers[0].image: "app:2"
      spec.template.spec.containers[0].resources: {requests: {cpu: "500m"}, limits: {cpu: "2"}}
    expect: allow
  - name: "serving-shape: a StatefulSet may not change its requests or its nodes"
    base: StatefulSet
    old: {}
    object:
      spec.template.spec.containers[0].resources.requests.cpu: "1"
      spec.template.spec.nodeSelector: {zone: a}
    expect:
      deny: "spec.template.spec.containers[0].resources.requests: Invalid value: may not change while Kueue manages the Pods; spec.template.spec.nodeSelector: Invalid value: may not change while Kueue manages the Pods"
      code: 422
  - name: "serving-shape: nor may a StatefulSet add a container"
    base: StatefulSet
    old: {}
    object:
      spec.template.spec.containers[1]: {name: log, image: "log:1"}
    expect:
      deny: "spec.template.spec.containers: Invalid value: may not change while Kueue manages the Pods"
      code: 422
  - name: "serving-shape: a StatefulSet without a queue may"
    base: StatefulSet
    old:
      metadata.labels: null
    object:
      spec.template.spec.containers[0].resources.requests.cpu: "1"
    expect: allow
  # LeaderWorkerSet
  - name: a LeaderWorkerSet may have a gate, and Kueue does not read its time limit
    base: LeaderWorkerSet
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect: allow
  - name: "job-queue-name: LeaderWorkerSet"
    base: LeaderWorkerSet
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "job-no-elastic: LeaderWorkerSet"
    base: LeaderWorkerSet
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: a LeaderWorkerSet cannot be elastic"
      code: 422
  - name: "gates-remove-only: LeaderWorkerSet"
    base: LeaderWorkerSet
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/budget
    expect:
      deny: "metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation"
      code: 422
  - name: "serving-queue, serving-priority: a LeaderWorkerSet with no ready Pod may change both"
    base: LeaderWorkerSet
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect: allow
  - name: "serving-queue, serving-priority: a LeaderWorkerSet with one may not"
    base: LeaderWorkerSet
    old:
      status: {replicas: 2, readyReplicas: 1}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while no Pod is ready; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while no Pod is ready'
      code: 422
  - name: "serving-queue, serving-priority: a LeaderWorkerSet may drop neither"
    base: LeaderWorkerSet
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    object:
      metadata.labels: null
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed; metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": may be replaced, but not removed'
      code: 422
  - name: "serving-shape: a LeaderWorkerSet may change its image and limits, and respell a request"
    base: LeaderWorkerSet
    old:
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].resources.requests.cpu: "0.5"
    object:
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].image: "app:2"
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].resources: {requests: {cpu: "500m"}, limits: {cpu: "2"}}
    expect: allow
  - name: "serving-shape: a LeaderWorkerSet may not change its requests or its nodes"
    base: LeaderWorkerSet
    old: {}
    object:
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].resources.requests.cpu: "1"
      spec.leaderWorkerTemplate.workerTemplate.spec.nodeSelector: {zone: a}
    expect:
      deny: "spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].resources.requests: Invalid value: may not change while Kueue manages the Pods; spec.leaderWorkerTemplate.workerTemplate.spec.nodeSelector: Invalid value: may not change while Kueue manages the Pods"
      code: 422
  - name: "serving-shape: nor may a LeaderWorkerSet add a container"
    base: LeaderWorkerSet
    old: {}
    object:
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[1]: {name: log, image: "log:1"}
    expect:
      deny: "spec.leaderWorkerTemplate.workerTemplate.spec.containers: Invalid value: may not change while Kueue manages the Pods"
      code: 422
  - name: "serving-shape: a LeaderWorkerSet without a queue may"
    base: LeaderWorkerSet
    old:
      metadata.labels: null
    object:
      spec.leaderWorkerTemplate.workerTemplate.spec.containers[0].resources.requests.cpu: "1"
    expect: allow
  # Scaling a StatefulSet
  - name: "sts-replicas: to 0"
    base: StatefulSet
    old: {}
    object:
      spec.replicas: 0
    expect: allow
  - name: "sts-replicas: from 0"
    base: StatefulSet
    lookups:
      - "kueue.x-k8s.io/v1beta2/Workload statefulset-serve-481d0"
      - "kueue.x-k8s.io/v1beta2/Workload statefulset-serve-555aa"
    old:
      spec.replicas: 0
      metadata.uid: uid-set
    object:
      spec.replicas: 3
    expect: allow
  - name: "sts-replicas: not between other sizes"
    base: StatefulSet
    old: {}
    object:
      spec.replicas: 3
    expect:
      deny: "spec.replicas: Invalid value: 3: a queued StatefulSet scales only to 0, and from 0"
      code: 422
  - name: "sts-scale-up: not while Pods remain"
    base: StatefulSet
    old:
      spec.replicas: 0
      metadata.uid: uid-set
      status.replicas: 1
    object:
      spec.replicas: 3
    expect:
      deny: "spec.replicas: Forbidden: wait until the Pods from before it was scaled to 0 are gone"
      code: 422
  - name: "sts-scale-up: not while its Workload is active"
    base: StatefulSet
    context: [*workload]
    old:
      spec.replicas: 0
      metadata.uid: uid-set
    object:
      spec.replicas: 3
    expect:
      deny: "spec.replicas: Forbidden: wait until Kueue has given up the quota of its earlier Pods"
      code: 422
  - name: "sts-scale-up: nor one that an earlier Kueue named"
    base: StatefulSet
    context: [*legacy-workload]
    old:
      spec.replicas: 0
      metadata.uid: uid-set
    object:
      spec.replicas: 3
    expect:
      deny: "spec.replicas: Forbidden: wait until Kueue has given up the quota of its earlier Pods"
      code: 422
  - name: "sts-scale-up: a Workload on hold is no obstacle"
    base: StatefulSet
    context: [*workload-on-hold]
    old:
      spec.replicas: 0
      metadata.uid: uid-set
    object:
      spec.replicas: 3
    expect: allow
  - name: a LeaderWorkerSet's own StatefulSet passes
    base: StatefulSet
    lookups: []
    old:
      spec.template.metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: leaderworkerset.x-k8s.io/leaderworkerset
    object:
      spec.replicas: 3
      metadata.labels: null
    expect: allow
  # A LeaderWorkerSet's groups
  - name: "lws-replicas: a million pass"
    base: LeaderWorkerSet
    object:
      spec.replicas: 1000000
    expect: allow
  - name: "lws-replicas: one more does not"
    base: LeaderWorkerSet
    object:
      spec.replicas: 1000001
    expect:
      deny: "spec.replicas: Invalid value: 1000001: must be from 0 to 1000000"
      code: 422
  - name: "lws-group: the number of groups may change"
    base: LeaderWorkerSet
    old: {}
    object:
      spec.replicas: 4
    expect: allow
  - name: "lws-group: their size may not"
    base: LeaderWorkerSet
    old: {}
    object:
      spec.leaderWorkerTemplate.size: 4
    expect:
      deny: "spec.leaderWorkerTemplate.size: Invalid value: 4: may not change while Kueue manages the Pods"
      code: 422
  - name: "lws-group: nor may a leader be added"
    base: LeaderWorkerSet
    old: {}
    object:
      spec.leaderWorkerTemplate.leaderTemplate: {spec: *pod}
    expect:
      deny: "spec.leaderWorkerTemplate.leaderTemplate: Invalid value: may not be added to or removed from a queued set"
      code: 422
  - name: "tas-size-max: without a leader template, all Pods are one pod set"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "3"
    expect: allow
  - name: "tas-size-max: with one, the workers are one fewer"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.leaderTemplate: {spec: *pod}
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "3"
    expect:
      deny: "spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
  - name: "tas-group-pair: leader and workers may be a group"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.leaderTemplate: {spec: *pod}
      spec.leaderWorkerTemplate.leaderTemplate.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.leaderWorkerTemplate.leaderTemplate.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect: allow
  - name: "tas-group-pair: the workers alone may not"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      deny: 'spec.leaderWorkerTemplate.workerTemplate.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": leader and worker must both be in the group'
      code: 422
  # Other requests
  - name: DELETE passes
    operation: DELETE
    expect: allow
  - name: a Job is for the job policies
    object:
      apiVersion: batch/v1
      kind: Job
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect: allow
  - name: labels that are no map are malformed
    offlineOnly: the API server does not decode it
    object:
      metadata.labels: [gpu]
    expect:
      deny: "malformed request: request.object.metadata.labels must be a map"
      code: 400
  - name: a selector that matches kube-system is refused
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: DoesNotExist}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector: must not match the namespace "kube-system"'
