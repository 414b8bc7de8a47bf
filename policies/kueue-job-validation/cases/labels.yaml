# The queue, the prebuilt Workload, the time limit and the priority class.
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
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}

cases:
  # Queue
  - name: "job-queue-name: a subdomain passes with no lookup"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu.team-1
    lookups: []
    expect: allow
  - name: "job-queue-name: upper case is refused"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-queue-name: an empty label is refused"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: ""
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-queue-name: an MPIJob is held to it"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: a_b
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "a_b": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-queue-name: an update is held to it"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-queue-immutable: a suspended Job can move"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    lookups: []
    expect: allow
  - name: "job-queue-immutable: a Job can move as it is suspended"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      spec.suspend: true
    expect: allow
  - name: "job-queue-immutable: a Job can start in its queue"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      spec.suspend: false
    lookups: []
    expect: allow
  - name: "job-queue-immutable: a running Job cannot move"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
  - name: "job-queue-immutable: a Job cannot move as it starts"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
      spec.suspend: false
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
  - name: "job-queue-immutable: a running Job cannot join a queue"
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
  - name: "job-queue-immutable: a running Job cannot leave its queue, which takes no lookup"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookups: []
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may change only while the job is suspended'
  - name: "job-queue-immutable: a Job that is still stopping cannot move"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.annotations[kueue.x-k8s.io/stopping]: "true"
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
  - name: "job-queue-immutable: only the exact value true means stopping"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.annotations[kueue.x-k8s.io/stopping]: "True"
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect: allow
  - name: "job-queue-immutable: a suspended MPIJob can move, and is never stopping"
    base: mpi
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.annotations[kueue.x-k8s.io/stopping]: "true"
      spec.runPolicy.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect: allow
  - name: "job-queue-immutable: a running MPIJob cannot move"
    base: mpi
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
  - name: "job-queue-keep: the label can go where there is no default queue"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect: allow
  - name: "job-queue-keep: the label stays where there is one"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context: [*default]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default]
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
  - name: "job-queue-keep: an MPIJob is held to it"
    base: mpi
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.runPolicy.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context: [*default]
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
  - name: "job-queue-keep: stopPolicy None is not stopped"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared, stopPolicy: None}}
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
  - name: "job-queue-keep: a stopped default queue counts as missing"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared, stopPolicy: Hold}}
    expect: allow
  - name: "job-queue-keep: another namespace's default queue does not count"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: other}, spec: {clusterQueue: shared}}
    expect: allow
  - name: "job-queue-keep: v1beta1 is read where v1beta2 is not served"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}
    lookupFaults: [{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, fault: notServed}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta1/LocalQueue default]
    offlineOnly: the fault is staged
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "": may not be removed while the namespace has a default LocalQueue'
  - name: "job-queue-keep: a cluster without Kueue has no default queue"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookupFaults: [{kind: LocalQueue, fault: notServed}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue default, kueue.x-k8s.io/v1beta1/LocalQueue default]
    offlineOnly: the fault is staged
    expect: allow
  - name: "job-queue-keep: undecided when RBAC forbids the LocalQueue lookup"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookupFaults: [{kind: LocalQueue, fault: forbidden}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-queue-keep: undecided when the network fails the LocalQueue lookup"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookupFaults: [{kind: LocalQueue, fault: failed}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": ServiceError: client error (Connect)'
  - name: "job-queue-keep: undecided when the policy is not granted the LocalQueue lookup"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookupFaults: [{kind: LocalQueue, fault: notGranted}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": add {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue} to the policy''s contextAwareResources'
  - name: "job-queue-keep: undecided when the policy lacks the capability for the LocalQueue lookup"
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: null
    lookupFaults: [{kind: LocalQueue, fault: noCapability}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kueue.x-k8s.io/v1beta2 LocalQueue "default": add kubernetes/get_resource to the policy''s hostCapabilities'

  # Prebuilt Workload
  - name: "job-prebuilt-name: a valid label passes"
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: ready.1
    expect: allow
  - name: "job-prebuilt-name: an invalid label is refused"
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Ready
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Ready": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-prebuilt-name: an empty label is refused"
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: ""
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-prebuilt-name: an annotation of 253 bytes passes"
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: {$repeat: 253, text: a}
    expect: allow
  - name: "job-prebuilt-name: an annotation of 254 bytes is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: {$repeat: 254, text: a}
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa...": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-prebuilt-name: the annotation hides the label"
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: ready
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Ready
    expect: allow
  - name: "job-prebuilt-name: an empty annotation passes"
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: ""
    expect: allow
  - name: "job-prebuilt-name: an empty annotation does not hide the label"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: ""
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Ready
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "Ready": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: "job-prebuilt-immutable: a suspended Job can change it"
    old:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: a
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: b
    expect: allow
  - name: "job-prebuilt-immutable: an elastic Job can change it while it runs"
    old:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: a
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: b
    expect: allow
  - name: "job-prebuilt-immutable: the name can move from the label to the annotation"
    old:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: a
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: null
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: a
    expect: allow
  - name: "job-prebuilt-immutable: a running Job cannot change the label"
    old:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: a
    object:
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: b
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "b": may change only while the job is suspended'
  - name: "job-prebuilt-immutable: a running MPIJob cannot gain the annotation"
    base: mpi
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: b
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "b": may change only while the job is suspended'
  - name: "job-prebuilt-immutable: a removed annotation is reported at the label"
    old:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: a
    object:
      metadata.annotations[kueue.x-k8s.io/prebuilt-workload-name]: null
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: "": may change only while the job is suspended'

  # Time limit
  - name: "job-max-exec-time: 1 passes"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "1"
    expect: allow
  - name: "job-max-exec-time: leading zeros pass"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "007"
    expect: allow
  - name: "job-max-exec-time: the largest 64-bit integer passes"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "9223372036854775807"
    expect: allow
  - name: "job-max-exec-time: 0 is refused"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
  - name: "job-max-exec-time: one more than the largest is refused"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "9223372036854775808"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "9223372036854775808": must be a 64-bit integer above 0'
  - name: "job-max-exec-time: a duration is refused"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "10m"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "10m": must be a 64-bit integer above 0'
  - name: "job-max-exec-time: an empty label is refused"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: ""
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "": must be a 64-bit integer above 0'
  - name: "job-max-exec-time: a negative number is refused"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "-1"
    offlineOnly: the API server refuses this label value
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "-1": must be a 64-bit integer above 0'
  - name: "job-max-exec-time: an MPIJob is held to it"
    base: mpi
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "0": must be a 64-bit integer above 0'
  - name: "job-max-exec-immutable: a Job that stays suspended can change it"
    old:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "90"
    expect: allow
  - name: "job-max-exec-immutable: a running Job cannot"
    old:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "90"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "90": may change only while the job is and stays suspended'
  - name: "job-max-exec-immutable: a Job that is being suspended cannot"
    old:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "90"
      spec.suspend: true
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "90": may change only while the job is and stays suspended'
  - name: "job-max-exec-immutable: a Job that is starting cannot"
    old:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "90"
      spec.suspend: false
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "90": may change only while the job is and stays suspended'
  - name: "job-max-exec-immutable: a running MPIJob cannot gain it"
    base: mpi
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "90"
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "90": may change only while the job is and stays suspended'

  # Priority class
  - name: "job-priority-class: a suspended Job can gain one"
    old:
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect: allow
  - name: "job-priority-class: a running Job can swap it"
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: low
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect: allow
  - name: "job-priority-class: a running Job cannot gain one"
    old: {}
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: high
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "high": may be added only while the job is suspended'
  - name: "job-priority-class: a suspended Job cannot lose it"
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: low
      spec.suspend: true
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: null
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": may be replaced, but not removed'
  - name: "job-priority-class: a running MPIJob cannot empty it"
    base: mpi
    old:
      metadata.labels[kueue.x-k8s.io/priority-class]: low
    object:
      metadata.labels[kueue.x-k8s.io/priority-class]: ""
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/priority-class]: Invalid value: "": may be replaced, but not removed'
