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
  volcano:
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train, namespace: team}
    spec: {minAvailable: 1}

anchors:
  - &suspend {op: add, path: /spec/suspend, value: true}
  - &suspend-mpi {op: add, path: /spec/runPolicy, value: {suspend: true}}
  - &default-queue {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
  - &multikueue {op: add, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &gpu {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
  - &dispatching {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: dispatch}]}}}
  - &dispatch {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
  - &budget {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: budget}, spec: {controllerName: example.com/budget}}
  - &batch-namespace {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {batch: "yes"}}}
  - &by-label {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
  - &all-by-label {<<: *by-label, manageJobsWithoutQueueName: true}
  - &by-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-parent, controller: true}
  - &queued-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
  - &plain-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent}}
  - &owner-1 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o1, namespace: team, uid: uid-o1, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o2, uid: uid-o2, controller: true}]}}
  - &owner-2 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o2, namespace: team, uid: uid-o2, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o3, uid: uid-o3, controller: true}]}}
  - &owner-3 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o3, namespace: team, uid: uid-o3, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o4, uid: uid-o4, controller: true}]}}
  - &owner-4 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o4, namespace: team, uid: uid-o4, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o5, uid: uid-o5, controller: true}]}}
  - &owner-5 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o5, namespace: team, uid: uid-o5, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o6, uid: uid-o6, controller: true}]}}
  - &owner-6 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o6, namespace: team, uid: uid-o6, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o7, uid: uid-o7, controller: true}]}}
  - &owner-7 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o7, namespace: team, uid: uid-o7, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o8, uid: uid-o8, controller: true}]}}
  - &owner-8 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o8, namespace: team, uid: uid-o8, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o9, uid: uid-o9, controller: true}]}}
  - &owner-9 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o9, namespace: team, uid: uid-o9, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o10, uid: uid-o10, controller: true}]}}
  - &owner-10 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o10, namespace: team, uid: uid-o10, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o11, uid: uid-o11, controller: true}]}}
  - &owner-11 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o11, namespace: team, uid: uid-o11, labels: {kueue.x-k8s.io/queue-name: gpu}}}
  - &not-system {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, kueue-system]}

cases:
  # Scope
  - name: a Job without a queue is left alone
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: an MPIJob without a queue is left alone
    base: mpi
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: UPDATE passes unchanged
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    context: [*default]
    lookups: []
    expect: allow
  - name: DELETE passes
    operation: DELETE
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    expect: allow
  - name: a subresource passes unchanged
    subResource: status
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    offlineOnly: status cannot be created
    expect: allow
  - name: another group's Job passes unchanged
    base: volcano
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    offlineOnly: the cluster does not serve this kind
    expect: allow
  - name: another kind at MPIJob's version passes unchanged
    base: mpi
    object:
      kind: OtherJob
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    offlineOnly: the cluster does not serve this kind
    expect: allow
  - name: a Job passes unchanged while its integration is off
    settings: {integrations: {frameworks: [kubeflow.org/mpijob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    expect: allow
  - name: an MPIJob passes unchanged while its integration is off
    base: mpi
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    expect: allow
  - name: invented fields of a Job survive
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.future: {empty: [{}], big: 9007199254740993, ratio: 0.1, nothing: null}
      spec.template.spec.containers[0].future: true
    offlineOnly: the API server drops fields that it does not know
    expect:
      patch:
        - *suspend
  - name: invented fields of an MPIJob survive
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.future: {empty: [{}], big: 9007199254740993, ratio: 0.1, nothing: null}
      spec.runPolicy: {future: []}
    expect:
      patch:
        - {op: add, path: /spec/runPolicy/suspend, value: true}
  - name: a malformed Job is refused
    object:
      spec.suspend: "no"
    offlineOnly: the API server cannot decode it
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.suspend must be true or false'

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

  # Suspension
  - name: "job-suspend: a queued Job is suspended"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: a queued MPIJob is suspended"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect:
      patch:
        - *suspend-mpi
  - name: "job-suspend: false is overridden"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: false
    expect:
      patch:
        - {op: replace, path: /spec/suspend, value: true}
  - name: "job-suspend: a suspended Job needs no patch"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    expect: allow
  - name: "job-suspend: a suspended MPIJob needs no patch"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.runPolicy.suspend: true
    expect: allow
  - name: "job-suspend: a Job without a queue is never resumed"
    object:
      spec.suspend: true
    expect: allow
  - name: "job-suspend: an empty queue is no queue"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: ""
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: "job-suspend: the queue-name annotation is no queue"
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: gpu
    expect: allow
  - name: "job-suspend: a queued Job is suspended in an unmanaged namespace too"
    settings: *all-by-label
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: manageJobsWithoutQueueName suspends a Job without a queue"
    settings: {manageJobsWithoutQueueName: true}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: manageJobsWithoutQueueName suspends an MPIJob without a queue"
    base: mpi
    settings: {manageJobsWithoutQueueName: true}
    expect:
      patch:
        - *suspend-mpi
  - name: "job-suspend: a Job that is being deleted is skipped, with its owners"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.deletionTimestamp: "2026-01-01T00:00:00Z"
      metadata.ownerReferences: [*by-mpi]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    offlineOnly: the API server clears deletionTimestamp on CREATE
    expect: allow

  # Suspension: the namespace selector
  - name: "job-suspend: matchLabels match"
    settings: *all-by-label
    context: [*batch-namespace]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, v1/Namespace team]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: matchLabels need the value"
    settings: *all-by-label
    context:
      - {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {batch: "no"}}}
    expect: allow
  - name: "job-suspend: In matches a namespace with the label"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: In, values: [maybe, "yes"]}]}}
    context: [*batch-namespace]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: In does not match a namespace without it"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: In, values: [maybe, "yes"]}]}}
    expect: allow
  - name: "job-suspend: NotIn does not match a namespace with the label"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: NotIn, values: ["yes"]}]}}
    context: [*batch-namespace]
    expect: allow
  - name: "job-suspend: NotIn matches a namespace without it"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: NotIn, values: ["yes"]}]}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: Exists matches a namespace with the label"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: Exists}]}}
    context: [*batch-namespace]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: Exists does not match a namespace without it"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: Exists}]}}
    expect: allow
  - name: "job-suspend: DoesNotExist does not match a namespace with the label"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: DoesNotExist}]}}
    context: [*batch-namespace]
    expect: allow
  - name: "job-suspend: DoesNotExist matches a namespace without it"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [*not-system, {key: batch, operator: DoesNotExist}]}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: In needs a listed value"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [{key: batch, operator: In, values: [maybe]}]}}
    context: [*batch-namespace]
    expect: allow
  - name: "job-suspend: a selector of names needs no Namespace"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [team]}]}}
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: a name that is ruled out needs no lookup, whatever the labels"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}, matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [team]}]}}
    context: [*batch-namespace]
    lookups: []
    expect: allow
  - name: "job-suspend: undecided when the namespace is missing"
    settings: *all-by-label
    lookupFaults: [{kind: Namespace, fault: absent}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot match managedJobsNamespaceSelector: the namespace "team" does not exist'
  - name: "job-suspend: undecided when RBAC forbids the Namespace lookup"
    settings: *all-by-label
    lookupFaults: [{kind: Namespace, fault: forbidden}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up v1 Namespace "team": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-suspend: undecided when the network fails the Namespace lookup"
    settings: *all-by-label
    lookupFaults: [{kind: Namespace, fault: failed}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up v1 Namespace "team": ServiceError: client error (Connect)'
  - name: "job-suspend: undecided when the policy is not granted the Namespace lookup"
    settings: *all-by-label
    lookupFaults: [{kind: Namespace, fault: notGranted}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up v1 Namespace "team": add {apiVersion: v1, kind: Namespace} to the policy''s contextAwareResources'

  # Suspension: owners
  - name: "job-suspend: a queued MPIJob's launcher is left alone"
    object:
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent]
    expect: allow
  - name: "job-suspend: a launcher with a queue label of its own is left alone"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect: allow
  - name: "job-suspend: an owner without a queue does not stand in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*plain-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an owner with an empty queue does not stand in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: ""}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: under manageJobsWithoutQueueName any enabled owner stands in"
    settings: *all-by-label
    object:
      metadata.ownerReferences: [*by-mpi]
    context: [*plain-mpi, *batch-namespace]
    lookups: [kubeflow.org/v2beta1/MPIJob parent]
    expect: allow
  - name: "job-suspend: an owner whose integration is off does not stand in"
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: only the controller counts"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-parent, controller: false}]
    context: [*queued-mpi]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: the controller need not come first"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: other, uid: uid-other, controller: false}, *by-mpi]
    context: [*queued-mpi]
    expect: allow
  - name: "job-suspend: an object with another UID is not the owner"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-earlier, controller: true}]
    context: [*queued-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an owner of another version is unknown"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: MPIJob, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: the walk passes through a ReplicaSet"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: uid-web-1, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: team, uid: uid-web-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team, uid: uid-web, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    lookups:
      - apps/v1/ReplicaSet web-1
      - apps/v1/Deployment web
      - kueue.x-k8s.io/v1beta2/LocalQueue gpu
    expect: allow
  - name: "job-suspend: a ReplicaSet does not stand in itself"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: uid-web-1, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: team, uid: uid-web-1, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: a queued owner stands in below one without a queue"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team, uid: uid-web}}
    expect: allow
  - name: "job-suspend: a queued Job stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: batch/v1, kind: Job, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayJob stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayCluster stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayService stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayService, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayService, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued JobSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued AppWrapper stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued TrainJob stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued Pod stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued StatefulSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued LeaderWorkerSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued TFJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/tfjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued PyTorchJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/pytorchjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued PaddleJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/paddlejob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PaddleJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: PaddleJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued XGBoostJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/xgboostjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: XGBoostJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued JAXJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/jaxjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: JAXJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: JAXJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued SparkApplication stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, sparkoperator.k8s.io/sparkapplication]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a TFJob is not enabled by default"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    lookups: [kubeflow.org/v1/TFJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: deployment enables Pods too"
    settings: {integrations: {frameworks: [batch/job, deployment]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: statefulset enables Pods too"
    settings: {integrations: {frameworks: [batch/job, statefulset]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: leaderworkerset.x-k8s.io/leaderworkerset enables Pods too"
    settings: {integrations: {frameworks: [batch/job, leaderworkerset.x-k8s.io/leaderworkerset]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: batch/job alone does not enable Pods"
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: deployment enables nothing but Pods"
    settings: {integrations: {frameworks: [batch/job, deployment]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework stands in"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: example.com/v1, kind: Pipeline, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: an external framework is matched by version"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v2, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework is matched by kind"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Stage, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework needs its own grant"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    offlineOnly: the answer depends on the grants of the deployment
    expect:
      code: 500
      deny: 'cannot look up example.com/v1 Pipeline "parent": add {apiVersion: example.com/v1, kind: Pipeline} to the policy''s contextAwareResources'
  - name: "job-suspend: a missing owner is refused, even without a queue"
    object:
      metadata.ownerReferences: [*by-mpi]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" does not exist'
  - name: "job-suspend: a missing owner is refused above a queued one"
    object:
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 Deployment "web" does not exist'
  - name: "job-suspend: an owner of a kind that is not served is refused"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: notServed}]
    offlineOnly: the fault is staged
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" does not exist'
  - name: "job-suspend: an invalid owner name is never looked up"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ../x, uid: uid-x, controller: true}]
    lookups: []
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "../x" does not exist'
  - name: "job-suspend: an owner named like an error is just missing"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: forbidden-403, uid: uid-forbidden-403, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "forbidden-403" does not exist'
  - name: "job-suspend: a forbidden owner named like an error is not missing"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: not-found-404, uid: uid-not-found-404, controller: true}]
    lookupFaults: [{kind: MPIJob, fault: forbidden}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "not-found-404": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-suspend: undecided when the network fails the MPIJob lookup"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: failed}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "parent": ServiceError: client error (Connect)'
  - name: "job-suspend: undecided when the policy is not granted the MPIJob lookup"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: notGranted}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "parent": add {apiVersion: kubeflow.org/v2beta1, kind: MPIJob} to the policy''s contextAwareResources'
  - name: "job-suspend: a cycle is refused as soon as it closes"
    object:
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: other, uid: uid-other, controller: true}]}}
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: other, namespace: team, uid: uid-other, ownerReferences: [*by-mpi]}}
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kubeflow.org/v2beta1/MPIJob other]
    offlineOnly: the UIDs of a cycle cannot be known before its objects exist
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" is its own ancestor'
  - name: "job-suspend: a tenth owner stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o2, uid: uid-o2, controller: true}]
    context: [*owner-2, *owner-3, *owner-4, *owner-5, *owner-6, *owner-7, *owner-8, *owner-9, *owner-10, *owner-11]
    expect: allow
  - name: "job-suspend: an eleventh owner is refused"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o1, uid: uid-o1, controller: true}]
    context: [*owner-1, *owner-2, *owner-3, *owner-4, *owner-5, *owner-6, *owner-7, *owner-8, *owner-9, *owner-10, *owner-11]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "o11" is more than 10 owners away'

  # With no context, only metadata.yml grants these kinds
  - name: "job-suspend: a missing Job is refused"
    object:
      metadata.ownerReferences: [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner batch/v1 Job "parent" does not exist'
  - name: "job-suspend: a missing RayJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayJob "parent" does not exist'
  - name: "job-suspend: a missing RayCluster is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayCluster "parent" does not exist'
  - name: "job-suspend: a missing RayService is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayService, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayService "parent" does not exist'
  - name: "job-suspend: a missing JobSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner jobset.x-k8s.io/v1alpha2 JobSet "parent" does not exist'
  - name: "job-suspend: a missing AppWrapper is refused"
    object:
      metadata.ownerReferences: [{apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner workload.codeflare.dev/v1beta2 AppWrapper "parent" does not exist'
  - name: "job-suspend: a missing TrainJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner trainer.kubeflow.org/v1alpha1 TrainJob "parent" does not exist'
  - name: "job-suspend: a missing Pod is refused"
    object:
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner v1 Pod "parent" does not exist'
  - name: "job-suspend: a missing StatefulSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 StatefulSet "parent" does not exist'
  - name: "job-suspend: a missing LeaderWorkerSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner leaderworkerset.x-k8s.io/v1 LeaderWorkerSet "parent" does not exist'
  - name: "job-suspend: a missing ReplicaSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 ReplicaSet "parent" does not exist'
  - name: "job-suspend: a missing TFJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 TFJob "parent" does not exist'
  - name: "job-suspend: a missing PyTorchJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 PyTorchJob "parent" does not exist'
  - name: "job-suspend: a missing PaddleJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PaddleJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 PaddleJob "parent" does not exist'
  - name: "job-suspend: a missing XGBoostJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: XGBoostJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 XGBoostJob "parent" does not exist'
  - name: "job-suspend: a missing JAXJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: JAXJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 JAXJob "parent" does not exist'
  - name: "job-suspend: a missing SparkApplication is refused"
    object:
      metadata.ownerReferences: [{apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner sparkoperator.k8s.io/v1beta2 SparkApplication "parent" does not exist'

  # MultiKueue
  - name: "job-managed-by: a Job is handed to MultiKueue"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    context: [*gpu, *dispatching, *dispatch]
    lookups:
      - kueue.x-k8s.io/v1beta2/LocalQueue gpu
      - kueue.x-k8s.io/v1beta2/ClusterQueue shared
      - kueue.x-k8s.io/v1beta2/AdmissionCheck dispatch
    expect:
      patch:
        - *suspend
        - *multikueue
  - name: "job-managed-by: an MPIJob is handed to MultiKueue"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    context: [*gpu, *dispatching, *dispatch]
    expect:
      patch:
        - {op: add, path: /spec/runPolicy, value: {suspend: true, managedBy: kueue.x-k8s.io/multikueue}}
  - name: "job-managed-by: the Job controller's own name is replaced"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
      spec.managedBy: kubernetes.io/job-controller
    context: [*gpu, *dispatching, *dispatch]
    expect:
      patch:
        - {op: replace, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: the MPI operator's own name is replaced"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.runPolicy: {suspend: true, managedBy: kubeflow.org/mpi-operator}
    context: [*gpu, *dispatching, *dispatch]
    expect:
      patch:
        - {op: replace, path: /spec/runPolicy/managedBy, value: kueue.x-k8s.io/multikueue}
  - name: "job-managed-by: another manager stays, with no lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
      spec.managedBy: example.com/runner
    context: [*gpu, *dispatching, *dispatch]
    lookups: []
    expect: allow
  - name: "job-managed-by: the default queue is followed without reading it again"
    context: [*default, *dispatching, *dispatch]
    lookups:
      - kueue.x-k8s.io/v1beta2/LocalQueue default
      - kueue.x-k8s.io/v1beta2/ClusterQueue shared
      - kueue.x-k8s.io/v1beta2/AdmissionCheck dispatch
    expect:
      patch:
        - *default-queue
        - *suspend
        - *multikueue
  - name: "job-managed-by: any one check is enough"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: absent}, {name: budget}, {name: dispatch}, {name: later}]}}}
      - *budget
      - *dispatch
    lookups:
      - kueue.x-k8s.io/v1beta2/LocalQueue gpu
      - kueue.x-k8s.io/v1beta2/ClusterQueue shared
      - kueue.x-k8s.io/v1beta2/AdmissionCheck absent
      - kueue.x-k8s.io/v1beta2/AdmissionCheck budget
      - kueue.x-k8s.io/v1beta2/AdmissionCheck dispatch
    expect:
      patch:
        - *multikueue
  - name: "job-managed-by: another controller's check changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: budget}]}}}
      - *budget
      - *dispatch
    lookups:
      - kueue.x-k8s.io/v1beta2/LocalQueue gpu
      - kueue.x-k8s.io/v1beta2/ClusterQueue shared
      - kueue.x-k8s.io/v1beta2/AdmissionCheck budget
    expect: allow
  - name: "job-managed-by: a ClusterQueue without checks changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {}}
      - *dispatch
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu, kueue.x-k8s.io/v1beta2/ClusterQueue shared]
    expect: allow
  - name: "job-managed-by: a missing ClusterQueue changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context: [*gpu, *dispatch]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu, kueue.x-k8s.io/v1beta2/ClusterQueue shared]
    expect: allow
  - name: "job-managed-by: a stopped LocalQueue changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared, stopPolicy: Hold}}
      - *dispatching
      - *dispatch
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect: allow
  - name: "job-managed-by: an invalid queue name is never looked up"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
      spec.suspend: true
    lookups: []
    expect: allow
  - name: "job-managed-by: v1beta1's strategy is read"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: dispatch}]}}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, fault: notServed}
    offlineOnly: the fault is staged
    expect:
      patch:
        - *multikueue
  - name: "job-managed-by: v1beta1's list of checks is read"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecks: [dispatch]}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, fault: notServed}
    offlineOnly: the fault is staged
    expect:
      patch:
        - *multikueue
  - name: "job-managed-by: v1beta1's list replaces the strategy"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecks: [budget], admissionChecksStrategy: {admissionChecks: [{name: dispatch}]}}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, fault: notServed}
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-managed-by: a missing v1beta1 ClusterQueue changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, fault: notServed}
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-managed-by: a missing v1beta1 AdmissionCheck changes nothing"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecks: [dispatch]}}
    lookupFaults:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, fault: notServed}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, fault: notServed}
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-managed-by: undecided when RBAC forbids the LocalQueue lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: LocalQueue, fault: forbidden}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "gpu": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-managed-by: undecided when the network fails the LocalQueue lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: LocalQueue, fault: failed}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "gpu": ServiceError: client error (Connect)'
  - name: "job-managed-by: undecided when RBAC forbids the ClusterQueue lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: ClusterQueue, fault: forbidden}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 ClusterQueue "shared": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-managed-by: undecided when the network fails the ClusterQueue lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: ClusterQueue, fault: failed}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 ClusterQueue "shared": ServiceError: client error (Connect)'
  - name: "job-managed-by: undecided when RBAC forbids the AdmissionCheck lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: AdmissionCheck, fault: forbidden}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 AdmissionCheck "dispatch": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-managed-by: undecided when the network fails the AdmissionCheck lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    lookupFaults: [{kind: AdmissionCheck, fault: failed}]
    context: [*gpu, *dispatching, *dispatch]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 AdmissionCheck "dispatch": ServiceError: client error (Connect)'

  # Pod templates
  - name: "job-elastic-gate: an elastic Job is gated, even without a queue"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      patch:
        - {op: add, path: /spec/template/spec/schedulingGates, value: [{name: kueue.x-k8s.io/elastic-job}]}
  - name: "job-elastic-gate: the gate follows the others"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.spec.schedulingGates: [{name: example.com/first}]
    expect:
      patch:
        - {op: add, path: /spec/template/spec/schedulingGates/1, value: {name: kueue.x-k8s.io/elastic-job}}
  - name: "job-elastic-gate: a gated Job needs no patch"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.spec.schedulingGates: [{name: example.com/first}, {name: kueue.x-k8s.io/elastic-job}]
    expect: allow
  - name: "job-elastic-gate: only the exact value true is elastic"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "True"
    expect: allow
  - name: "job-elastic-gate: an MPIJob is not gated"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect: allow
  - name: "mpi-index-offset: Workers start at 1, even without a queue"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
    expect:
      patch:
        - {op: add, path: /spec/mpiReplicaSpecs/Worker/template/metadata, value: {annotations: {kueue.x-k8s.io/pod-index-offset: "1"}}}
  - name: "mpi-index-offset: another offset is overwritten"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/pod-index-offset]: "2"
    expect:
      patch:
        - {op: replace, path: /spec/mpiReplicaSpecs/Worker/template/metadata/annotations/kueue.x-k8s.io~1pod-index-offset, value: "1"}
  - name: "mpi-index-offset: a group on the Worker alone does not count"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      patch:
        - {op: add, path: /spec/mpiReplicaSpecs/Worker/template/metadata/annotations/kueue.x-k8s.io~1pod-index-offset, value: "1"}
  - name: "mpi-index-offset: the right offset needs no patch"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/pod-index-offset]: "1"
    expect: allow
  - name: "mpi-index-offset: a Launcher that does not work needs none"
    base: mpi
    object:
      spec.runLauncherAsWorker: false
    expect: allow
  - name: "mpi-index-offset: a Launcher in a group needs none"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect: allow
  - name: "mpi-index-offset: an MPIJob without a Launcher needs none"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Launcher]: null
    expect: allow
  - name: "mpi-index-offset: an MPIJob without a Worker needs none"
    base: mpi
    object:
      spec.runLauncherAsWorker: true
      spec.mpiReplicaSpecs[Worker]: null
    expect: allow

  # Settings
  - name: "settings: an empty selector matches an ordinary namespace"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchLabels: {}, matchExpressions: []}, integrations: {externalFrameworks: []}}
    expect:
      patch:
        - *suspend
  - name: "settings: an empty selector does not match kube-system"
    settings: {manageJobsWithoutQueueName: true, managedJobsNamespaceSelector: {matchLabels: {}, matchExpressions: []}, integrations: {externalFrameworks: []}}
    object:
      metadata.namespace: kube-system
    lookups: []
    expect: allow
  - name: "settings: null and an empty map mean the default"
    settings: {managedJobsNamespaceSelector: null, kueueNamespace: null, integrations: {}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect:
      patch:
        - *suspend
  - name: "settings: an unknown key is refused"
    settings: {manageJobs: true}
    expect:
      invalidSettings: 'manageJobs: unknown key; the keys are manageJobsWithoutQueueName, managedJobsNamespaceSelector, kueueNamespace, integrations'
  - name: "settings: a quoted boolean is refused"
    settings: {manageJobsWithoutQueueName: "true"}
    expect:
      invalidSettings: 'manageJobsWithoutQueueName: must be a boolean'
  - name: "settings: an empty kueueNamespace is refused"
    settings: {kueueNamespace: ""}
    expect:
      invalidSettings: 'kueueNamespace: must be 1 to 63 lower-case letters, digits or ''-'', with a letter or digit at each end'
  - name: "settings: an unknown selector key is refused"
    settings: {managedJobsNamespaceSelector: {matchLabel: {a: b}}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchLabel: unknown key; the keys are matchLabels, matchExpressions'
  - name: "settings: an invalid label key is refused"
    settings: {managedJobsNamespaceSelector: {matchLabels: {a b: c}}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchLabels[a b]: the key must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "settings: an invalid label value is refused"
    settings: {managedJobsNamespaceSelector: {matchLabels: {a: b c}}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchLabels[a]: must be at most 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end'
  - name: "settings: an unknown expression key is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: In, value: b}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].value: unknown key; the keys are key, operator, values'
  - name: "settings: an expression without an operator is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0]: operator is required'
  - name: "settings: an unknown operator is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: in}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].operator: "in" is not one of In, NotIn, Exists, DoesNotExist'
  - name: "settings: an invalid expression key is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: "", operator: Exists}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].key: must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "settings: In without values is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: In, values: []}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].values: must be given for In and NotIn, and only for them'
  - name: "settings: Exists with values is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].values: must be given for In and NotIn, and only for them'
  - name: "settings: an invalid expression value is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: In, values: [b, c d]}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector.matchExpressions[0].values[1]: must be at most 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end'
  - name: "settings: a selector that matches kube-system is refused"
    settings: {managedJobsNamespaceSelector: {matchExpressions: [{key: a, operator: DoesNotExist}]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector: must not match the namespace "kube-system"'
  - name: "settings: a selector that matches kueueNamespace is refused"
    settings: {kueueNamespace: queues, managedJobsNamespaceSelector: {matchExpressions: [*not-system]}}
    expect:
      invalidSettings: 'managedJobsNamespaceSelector: must not match the namespace "queues"'
  - name: "settings: no frameworks are refused"
    settings: {integrations: {frameworks: []}}
    expect:
      invalidSettings: 'integrations.frameworks: must not be empty, which would turn the policy off; leave it out for the default'
  - name: "settings: an unknown framework is refused"
    settings: {integrations: {frameworks: [batch/job, job]}}
    expect:
      invalidSettings: 'integrations.frameworks[1]: "job" is not one of batch/job, kubeflow.org/mpijob, ray.io/rayjob, ray.io/raycluster, ray.io/rayservice, jobset.x-k8s.io/jobset, workload.codeflare.dev/appwrapper, trainer.kubeflow.org/trainjob, pod, deployment, statefulset, leaderworkerset.x-k8s.io/leaderworkerset, kubeflow.org/tfjob, kubeflow.org/pytorchjob, kubeflow.org/paddlejob, kubeflow.org/xgboostjob, kubeflow.org/jaxjob, sparkoperator.k8s.io/sparkapplication'
  - name: "settings: a repeated framework is refused"
    settings: {integrations: {frameworks: [batch/job, batch/job]}}
    expect:
      invalidSettings: 'integrations.frameworks[1]: repeats an earlier kind'
  - name: "settings: an external framework that is enabled already is refused"
    settings: {integrations: {externalFrameworks: [Job.v1.batch]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: repeats an earlier kind'
  - name: "settings: an external framework without a group is refused"
    settings: {integrations: {externalFrameworks: [Pipeline.v1]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: must be Kind.version.group, as in Pipeline.v1.example.com'
  - name: "settings: an external framework named by its resource is refused"
    settings: {integrations: {externalFrameworks: [pipelines.v1.example.com]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: must be Kind.version.group, as in Pipeline.v1.example.com'
  - name: "settings: an external framework with an invalid kind is refused"
    settings: {integrations: {externalFrameworks: [Pipe line.v1.example.com]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: must be Kind.version.group, as in Pipeline.v1.example.com'
  - name: "settings: an external framework with an invalid version is refused"
    settings: {integrations: {externalFrameworks: [Pipeline.V1.example.com]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: must be Kind.version.group, as in Pipeline.v1.example.com'
  - name: "settings: an external framework with an invalid group is refused"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com/x]}}
    expect:
      invalidSettings: 'integrations.externalFrameworks[0]: must be Kind.version.group, as in Pipeline.v1.example.com'
