# Which jobs are handed to MultiKueue.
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
  - &default-queue {op: add, path: /metadata/labels, value: {kueue.x-k8s.io/queue-name: default}}
  - &multikueue {op: add, path: /spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
  - &gpu {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: shared}}
  - &dispatching {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: shared}, spec: {admissionChecksStrategy: {admissionChecks: [{name: dispatch}]}}}
  - &dispatch {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: dispatch}, spec: {controllerName: kueue.x-k8s.io/multikueue}}
  - &budget {apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: budget}, spec: {controllerName: example.com/budget}}
cases:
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
