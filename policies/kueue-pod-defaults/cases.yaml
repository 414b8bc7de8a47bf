anchors:
  - &pod {containers: [{name: main, image: "app:1"}]}
  - &queued {name: serve, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &replicated
    replicas: 2
    selector: {matchLabels: {app: serve}}
    template: {metadata: {labels: {app: serve}}, spec: *pod}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &by-job [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
  - &job {apiVersion: batch/v1, kind: Job, metadata: {name: parent, namespace: team, uid: uid-parent}}
  - &queued-job {<<: *job, metadata: {<<: *queued, name: parent, uid: uid-parent}}
  - &managed {op: add, path: /metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
  - &finalizer {op: add, path: /metadata/finalizers, value: [kueue.x-k8s.io/managed]}
  - &gates {op: add, path: /spec/schedulingGates, value: [{name: kueue.x-k8s.io/admission}, {name: kueue.x-k8s.io/topology}]}
  - &hash {op: add, path: /metadata/annotations, value: {kueue.x-k8s.io/role-hash: "7aa6c7b8"}}

objects:
  Pod: {apiVersion: v1, kind: Pod, metadata: *queued, spec: *pod}
  Deployment: {apiVersion: apps/v1, kind: Deployment, metadata: *queued, spec: *replicated}
  StatefulSet: {apiVersion: apps/v1, kind: StatefulSet, metadata: *queued, spec: *replicated}
  LeaderWorkerSet:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: *queued
    spec: {leaderWorkerTemplate: {size: 3, workerTemplate: {spec: *pod}}}

cases:
  # Pods
  - name: "pod-gate: a queued Pod is marked and gated"
    lookups: []
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - *hash
  - name: "pod-gate: one without a queue is left alone"
    lookups: ["kueue.x-k8s.io/v1beta2/LocalQueue default"]
    object:
      metadata.labels: null
    expect: allow
  - name: "pod-gate: unless Kueue manages all jobs"
    settings: {manageJobsWithoutQueueName: true}
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/managed: "true"}}
        - *finalizer
        - *gates
        - *hash
  - name: "pod-gate: outside the managed namespaces, a queued Pod is left alone"
    settings: {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
    expect: allow
  - name: "pod-gate: the Pod of a queued Job is left alone"
    context: [*queued-job]
    object:
      metadata.ownerReferences: *by-job
    expect: allow
  - name: "pod-gate: that of another Job is queued itself"
    context: [*job]
    object:
      metadata.ownerReferences: *by-job
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - *hash
  - name: "pod-gate: a missing owner is refused"
    object:
      metadata.ownerReferences: *by-job
    expect:
      deny: 'metadata.ownerReferences: Invalid value: the owner batch/v1 Job "parent" does not exist'
      code: 422
  - name: "pod-gate: offline, a Pod whose owner is not given is left alone"
    partialCluster: true
    object:
      metadata.ownerReferences: *by-job
    expect: allow
  - name: "pod-gate: other gates and finalizers stay"
    object:
      metadata.finalizers: [example.com/hold]
      spec.schedulingGates: [{name: kueue.x-k8s.io/topology}]
    expect:
      patch:
        - *managed
        - {op: add, path: /metadata/finalizers/1, value: kueue.x-k8s.io/managed}
        - {op: add, path: /spec/schedulingGates/1, value: {name: kueue.x-k8s.io/admission}}
        - *hash
  - name: "pod-default-queue: a Pod joins it"
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default, kueue.x-k8s.io/managed: "true"}}
        - *finalizer
        - *gates
        - *hash
  - name: "pod-default-queue: it can be turned off"
    context: [*default]
    settings: {useDefaultQueue: false}
    lookups: []
    object:
      metadata.labels: null
    expect: allow
  - name: "pod-default-queue: a queued Pod is still gated then"
    settings: {useDefaultQueue: false}
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - *hash
  - name: "pod-parent-gate: the parent has it gated, with no finalizer"
    lookups: []
    object:
      metadata.labels: null
      metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: statefulset
    expect:
      patch:
        - *gates
        - {op: add, path: /metadata/annotations/kueue.x-k8s.io~1role-hash, value: "7aa6c7b8"}
  - name: "pod-index: it is copied from the label that the Pod names"
    object:
      metadata.annotations[kueue.x-k8s.io/pod-group-pod-index-label]: rank
      metadata.labels.rank: "3"
      metadata.annotations[kueue.x-k8s.io/role-hash]: worker
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - {op: add, path: /metadata/labels/kueue.x-k8s.io~1pod-group-pod-index, value: "3"}
  - name: "pod-role-hash: the image and the limits are no part of it"
    object:
      spec.containers[0].image: "app:2"
      spec.containers[0].resources.limits.cpu: "1"
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - {op: add, path: /metadata/annotations, value: {kueue.x-k8s.io/role-hash: "7aa6c7b8"}}
  - name: "pod-role-hash: quantities count as the API server writes them"
    object:
      spec.containers[0].resources.requests: {memory: "1024Mi", cpu: "0.5"}
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - {op: add, path: /metadata/annotations, value: {kueue.x-k8s.io/role-hash: "97ab9c64"}}
  - name: "pod-role-hash: fields count in Go's order"
    object:
      spec.tolerations: [{effect: NoExecute, key: gpu, operator: Exists, tolerationSeconds: 0, value: ""}]
      spec.resources.limits.cpu: "1"
    expect:
      patch:
        - *managed
        - *finalizer
        - *gates
        - {op: add, path: /metadata/annotations, value: {kueue.x-k8s.io/role-hash: "0e3f571c"}}
  - name: an update of a Pod passes
    old: {}
    object: {}
    expect: allow
  - name: a Pod passes where Kueue manages none
    settings: {integrations: {frameworks: [batch/job]}}
    expect: allow
  # Deployments
  - name: "template-marks: a queued Deployment hands its queue on"
    base: Deployment
    expect:
      patch:
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1queue-name, value: gpu}
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: deployment}}
  - name: "template-marks: and its priority"
    base: Deployment
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      patch:
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1queue-name, value: gpu}
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: deployment}}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1priority-class, value: high}
  - name: "template-marks: on update too"
    base: Deployment
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      patch:
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1queue-name, value: cpu}
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: deployment}}
  - name: "template-marks: a Deployment without a queue is left alone"
    base: Deployment
    object:
      metadata.labels: null
    expect: allow
  - name: "template-marks: where Kueue manages all jobs, it is marked with no queue"
    base: Deployment
    settings: {manageJobsWithoutQueueName: true}
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: deployment}}
  - name: "pod-default-queue: a Deployment joins it"
    base: Deployment
    context: [*default]
    object:
      metadata.labels: null
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /spec/template/metadata/labels/kueue.x-k8s.io~1queue-name, value: default}
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: deployment}}
  - name: a Deployment that is being deleted needs no lookup
    base: Deployment
    lookups: []
    old:
      metadata.labels: null
      metadata.deletionTimestamp: "2026-01-01T00:00:00Z"
    object: {}
    expect: allow
  # StatefulSets
  - name: "template-marks: a queued StatefulSet names itself as the parent"
    base: StatefulSet
    expect:
      patch:
        - {op: add, path: /spec/template/metadata/annotations, value: {kueue.x-k8s.io/pod-suspending-parent: statefulset}}
  - name: "template-marks: a StatefulSet without a queue is left alone"
    base: StatefulSet
    object:
      metadata.labels: null
    expect: allow
  - name: "template-marks: so is a LeaderWorkerSet's own"
    base: StatefulSet
    context: [*default]
    lookups: []
    object:
      metadata.labels: null
      spec.template.metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: leaderworkerset.x-k8s.io/leaderworkerset
    expect: allow
  # LeaderWorkerSets
  - name: "template-marks: a queued LeaderWorkerSet marks its workers"
    base: LeaderWorkerSet
    expect:
      patch:
        - {op: add, path: /spec/leaderWorkerTemplate/workerTemplate/metadata, value: {labels: {kueue.x-k8s.io/queue-name: gpu}, annotations: {kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset, kueue.x-k8s.io/pod-group-serving: "true"}}}
  - name: "template-marks: a LeaderWorkerSet without a queue is left alone"
    base: LeaderWorkerSet
    object:
      metadata.labels: null
    expect: allow
  - name: "lws-index-offset: workers follow their leader"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.leaderTemplate: {spec: *pod}
    expect:
      patch:
        - {op: add, path: /spec/leaderWorkerTemplate/leaderTemplate/metadata, value: {labels: {kueue.x-k8s.io/queue-name: gpu}, annotations: {kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset, kueue.x-k8s.io/pod-group-serving: "true"}}}
        - {op: add, path: /spec/leaderWorkerTemplate/workerTemplate/metadata, value: {labels: {kueue.x-k8s.io/queue-name: gpu}, annotations: {kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset, kueue.x-k8s.io/pod-group-serving: "true", kueue.x-k8s.io/pod-index-offset: "1"}}}
  - name: "lws-index-offset: not in a pod set group"
    base: LeaderWorkerSet
    object:
      spec.leaderWorkerTemplate.leaderTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: gpu}, annotations: {kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset, kueue.x-k8s.io/pod-group-serving: "true"}}, spec: *pod}
      spec.leaderWorkerTemplate.workerTemplate.metadata: {labels: {kueue.x-k8s.io/queue-name: gpu}, annotations: {kueue.x-k8s.io/pod-suspending-parent: leaderworkerset.x-k8s.io/leaderworkerset, kueue.x-k8s.io/pod-group-serving: "true", kueue.x-k8s.io/podset-group-name: ring}}
    expect: allow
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
