# Which jobs join the default queue.
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: team}
    spec:
      template: &template
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "app:1"}]
  mpi:
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: {name: train, namespace: team}
    spec:
      mpiReplicaSpecs:
        Launcher: {replicas: 1, template: *template}
        Worker: {replicas: 4, template: *template}
anchors:
  - &suspend {op: add, path: /spec/suspend, value: true}
  - &suspend-mpi {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - &default-queue {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &batch-namespace {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {batch: "yes"}}}
  - &by-label {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
  - &all-by-label {<<: *by-label, manageJobsWithoutQueueName: true}
  - &by-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-parent, controller: true}
  - &plain-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent}}
cases:
  # The default queue
  - name: "job-default-queue: a Job joins it and is suspended"
    context: [*default]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta2/ClusterQueue shared]
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: an MPIJob joins it and is suspended"
    base: mpi
    context: [*default]
    expect:
      patch:
        - *default-queue
        - *suspend-mpi
  - name: "job-default-queue: other labels stay"
    object:
      metadata.labels[team]: a
    context: [*default]
    expect:
      patch:
        - {op: add, path: /metadata/labels/kueue.x-k8s.io~1queue-name, value: default}
        - *suspend
  - name: "job-default-queue: an empty label is replaced"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: ""
    context: [*default]
    expect:
      patch:
        - {op: replace, path: /metadata/labels/kueue.x-k8s.io~1queue-name, value: default}
        - *suspend
  - name: "job-default-queue: a named queue stays"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context: [*default]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect: allow
  - name: "job-default-queue: stopPolicy None is not stopped"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared, stopPolicy: None}}
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: a queue without a ClusterQueue is joined too"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {}}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: a queue on Hold counts as missing"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared, stopPolicy: Hold}}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: "job-default-queue: a queue on HoldAndDrain counts as missing"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared, stopPolicy: HoldAndDrain}}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: "job-default-queue: another namespace's queue does not count"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: other}, spec: {clusterQueue: shared}}
    expect: allow
  - name: "job-default-queue: the Job of an enabled owner does not join"
    object:
      metadata.ownerReferences: [*by-mpi]
    context: [*default, *plain-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent]
    expect: allow
  - name: "job-default-queue: the Job of an owner that is not enabled joins"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - *default
      - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: parent, namespace: team, uid: uid-parent}}
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: a CronJob's Job joins"
    object:
      metadata.ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: nightly, uid: uid-nightly, controller: true}]
    context: [*default]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta2/ClusterQueue shared]
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: an unmanaged namespace is left alone"
    settings: *by-label
    context: [*default]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, v1/Namespace team]
    expect: allow
  - name: "job-default-queue: a managed namespace is looked up once"
    settings: *all-by-label
    context: [*default, *batch-namespace]
    lookups:
      - kueue.x-k8s.io/v1beta2/LocalQueue default
      - v1/Namespace team
      - kueue.x-k8s.io/v1beta2/ClusterQueue shared
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: without the queue the namespace is not looked up"
    settings: *by-label
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: "job-default-queue: kube-system is left alone with no lookup"
    settings: {manageJobsWithoutQueueName: true}
    object:
      metadata.namespace: kube-system
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: kube-system}, spec: {clusterQueue: shared}}
    lookups: []
    expect: allow
  - name: "job-default-queue: kueue-system is left alone with no lookup"
    settings: {manageJobsWithoutQueueName: true}
    object:
      metadata.namespace: kueue-system
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: kueue-system}, spec: {clusterQueue: shared}}
    lookups: []
    expect: allow
  - name: "job-default-queue: kueueNamespace is left alone with no lookup"
    settings: {kueueNamespace: team}
    context: [*default]
    lookups: []
    expect: allow
  - name: "job-default-queue: v1beta1 is read where v1beta2 is not served"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta1/LocalQueue default]
    offlineOnly: the fault is staged
    expect:
      patch:
        - *default-queue
        - *suspend
  - name: "job-default-queue: a cluster without Kueue has none"
    lookupFaults: [{kind: LocalQueue, fault: notServed}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta1/LocalQueue default]
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-default-queue: an absent queue is not sought at v1beta1"
    lookupFaults: [{kind: LocalQueue, fault: absent}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-default-queue: undecided when RBAC forbids the LocalQueue lookup"
    lookupFaults: [{kind: LocalQueue, fault: forbidden}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-default-queue: undecided when the network fails the LocalQueue lookup"
    lookupFaults: [{kind: LocalQueue, fault: failed}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": ServiceError: client error (Connect)'
  - name: "job-default-queue: undecided when the policy is not granted the LocalQueue lookup"
    lookupFaults: [{kind: LocalQueue, fault: notGranted}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": add {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue} to the policy''s contextAwareResources'
  - name: "job-default-queue: undecided when the policy lacks the capability for the LocalQueue lookup"
    lookupFaults: [{kind: LocalQueue, fault: noCapability}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": add kubernetes/get_resource to the policy''s hostCapabilities'
  - name: "job-default-queue: undecided when the queue is malformed"
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {stopPolicy: 1}}
    offlineOnly: LocalQueue's schema refuses it
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": the answer is malformed: spec.stopPolicy must be a string'
