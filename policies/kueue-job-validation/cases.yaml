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
  legacy:
    apiVersion: kubeflow.org/v1
    kind: MPIJob
    metadata: {name: train, namespace: team}

anchors:
  - &default {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: shared}}

cases:
  # Scope
  - name: a Job without Kueue keys passes with no lookup
    lookups: []
    expect: allow
  - name: an MPIJob without Kueue keys passes with no lookup
    base: mpi
    lookups: []
    expect: allow
  - name: a Job without Kueue keys can be scaled and relabelled
    old:
      metadata.labels[team]: a
    object:
      spec.parallelism: 3
      metadata.labels[team]: b
    context: [*default]
    lookups: []
    expect: allow
  - name: an MPIJob without roles passes
    base: mpi
    object:
      spec.mpiReplicaSpecs: null
    expect: allow
  - name: an update that changes nothing passes
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.labels[kueue.x-k8s.io/priority-class]: high
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "60"
      metadata.labels[kueue.x-k8s.io/prebuilt-workload-name]: ready
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "1"
      spec.parallelism: 2
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    lookups: []
    expect: allow
  - name: DELETE passes
    operation: DELETE
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect: allow
  - name: the status subresource passes
    subResource: status
    old:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: other
    offlineOnly: the status subresource cannot change labels
    expect: allow
  - name: another group's Job passes
    base: volcano
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    offlineOnly: the cluster does not serve this kind
    expect: allow
  - name: an MPIJob of kubeflow.org/v1 passes
    base: legacy
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    offlineOnly: the cluster does not serve this version
    expect: allow
  - name: a Job passes while its integration is off
    settings: {integrations: {frameworks: [kubeflow.org/mpijob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect: allow
  - name: an MPIJob passes while its integration is off
    base: mpi
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    expect: allow
  - name: a Job is judged in an unmanaged namespace too
    settings: {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
    lookups: []
    expect:
      code: 422
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
  - name: invented fields are passed over
    base: mpi
    object:
      spec.future: {a: [{}], b: 9007199254740993}
      spec.mpiReplicaSpecs[Helper]: {replicas: many}
    expect: allow
  - name: every fault is listed
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: soon
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: maybe
    expect:
      code: 422
      deny: >-
        metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.';
        metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: Invalid value: "soon": must be a 64-bit integer above 0;
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: Invalid value: "maybe": must be true or false
  - name: a malformed Job is refused
    object:
      spec.parallelism: many
    offlineOnly: the API server cannot decode it
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.parallelism must be a 32-bit integer'
  - name: a malformed old Job is refused
    old:
      metadata.labels: [a]
    object:
      metadata.labels: null
    offlineOnly: the API server cannot decode it
    expect:
      code: 400
      deny: 'malformed request: request.oldObject.metadata.labels must be a map'
  - name: a malformed MPIJob is refused
    base: mpi
    object:
      spec.runPolicy.suspend: "yes"
    offlineOnly: MPIJob's schema refuses it
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.runPolicy.suspend must be true or false'

  # Checks that Kueue has dropped
  - name: the queue-name annotation is free
    old:
      metadata.annotations[kueue.x-k8s.io/queue-name]: gpu
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: Also Bad
    expect: allow
  - name: the parent-workload annotation is free
    old:
      metadata.annotations[kueue.x-k8s.io/parent-workload]: parent
    object:
      metadata.annotations[kueue.x-k8s.io/parent-workload]: Not A Name
    expect: allow
  - name: the original-node-selectors annotation is free
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/original-node-selectors]: not JSON
    expect: allow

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

  # Elastic jobs
  - name: "job-elastic-immutable: an elastic Job can be scaled"
    old:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      spec.parallelism: 5
    expect: allow
  - name: "job-elastic-immutable: values other than true are all alike"
    old:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "false"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "True"
    expect: allow
  - name: "job-elastic-immutable: a suspended Job cannot become elastic"
    old:
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "true": whether a job is elastic is fixed at creation'
  - name: "job-elastic-immutable: a Job cannot stop being elastic"
    old:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: null
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "": whether a job is elastic is fixed at creation'
  - name: "mpi-no-elastic: a Job can be elastic"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect: allow
  - name: "mpi-no-elastic: an MPIJob can say false"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "false"
    expect: allow
  - name: "mpi-no-elastic: an MPIJob cannot be elastic"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: an MPIJob cannot be elastic'
  - name: "mpi-no-elastic: an MPIJob cannot become elastic"
    base: mpi
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      code: 422
      deny: >-
        metadata.annotations[kueue.x-k8s.io/elastic-job]: Forbidden: an MPIJob cannot be elastic;
        metadata.annotations[kueue.x-k8s.io/elastic-job]: Invalid value: "true": whether a job is elastic is fixed at creation

  # Admission gates
  - name: "gates-format: a list with spaces passes"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: " example.com/a , example.org/b/c"
    expect: allow
  - name: "gates-format: all the punctuation of a path passes"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/Az09-._~%!$&'()*+;=:"
    expect: allow
  - name: "gates-format: an empty value passes"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: ""
    expect: allow
  - name: "gates-format: a blank value passes"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "  "
    expect: allow
  - name: "gates-format: an empty entry is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/a,": must not have an empty entry'
  - name: "gates-format: a repeated entry is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a, example.com/a"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/a": must be listed only once'
  - name: "gates-format: no domain is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: gate
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "gate": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
  - name: "gates-format: an invalid domain is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Example.com/a
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "Example.com/a": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
  - name: "gates-format: an empty path is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
  - name: "gates-format: a space in the path is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a b
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/a b": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
  - name: "gates-format: an MPIJob is held to it"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: gate
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "gate": must be a DNS subdomain, ''/'' and a URL path, as in example.com/gate'
  - name: "gates-length: 63 bytes pass"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    expect: allow
  - name: "gates-length: 64 bytes are refused"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Too long: may not be more than 63 bytes'
  - name: "gates-remove-only: a gate can go"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,example.com/b"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/b
    expect: allow
  - name: "gates-remove-only: the annotation can go"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,example.com/b"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: null
    expect: allow
  - name: "gates-remove-only: gates can be reordered"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,example.com/b"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/b, example.com/a"
    expect: allow
  - name: "gates-remove-only: an empty annotation can be added"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: ""
    expect: allow
  - name: "gates-remove-only: a first gate cannot be added"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation'
  - name: "gates-remove-only: a blank value cannot replace an empty one"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: ""
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: " "
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation'
  - name: "gates-remove-only: a gate cannot be swapped for another"
    base: mpi
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,example.com/b"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: "example.com/a,example.com/c"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may only be removed, and "example.com/c" is new'

  # Partial admission
  - name: "job-min-parallelism: 1 passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "1"
    expect: allow
  - name: "job-min-parallelism: one below the Pod count passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "3"
    expect: allow
  - name: "job-min-parallelism: a plus sign passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "+2"
    expect: allow
  - name: "job-min-parallelism: a number whose low 32 bits are in range passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4294967298"
    expect: allow
  - name: "job-min-parallelism: 0 is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "0"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "0": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: the Pod count is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: a word is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "half"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "half": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: an empty value is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: ""
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: fewer completions lower the Pod count"
    object:
      spec.parallelism: 4
      spec.completions: 2
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "2": must be an integer above 0 and below the Pod count, 2'
  - name: "job-min-parallelism: more completions do not raise it"
    object:
      spec.parallelism: 4
      spec.completions: 9
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: parallelism defaults to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "1"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "1": must be an integer above 0 and below the Pod count, 1'
  - name: "job-min-parallelism: an elastic Job is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "2": may not be set on an elastic Job'
  - name: "job-min-parallelism: Kueue can start the Job at its minimum"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      spec.suspend: true
    object:
      spec.parallelism: 2
      spec.suspend: false
    expect: allow
  - name: "job-min-parallelism: a changed value is judged again"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: adding an empty value is no change"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: ""
    expect: allow
  - name: "job-min-parallelism: an MPIJob is not held to it"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: half
    expect: allow
  - name: "job-parallelism-frozen: a suspended Job can be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      spec.suspend: true
    object:
      spec.parallelism: 6
    expect: allow
  - name: "job-parallelism-frozen: a Job that is still stopping can be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      metadata.annotations[kueue.x-k8s.io/stopping]: "true"
      spec.suspend: true
    object:
      spec.parallelism: 6
    expect: allow
  - name: "job-parallelism-frozen: a running Job can be scaled as it gains the annotation"
    old:
      spec.parallelism: 4
    object:
      spec.parallelism: 6
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    expect: allow
  - name: "job-parallelism-frozen: a running Job cannot be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      spec.parallelism: 6
    expect:
      code: 422
      deny: 'spec.parallelism: Forbidden: suspend the Job first, since it has kueue.x-k8s.io/job-min-parallelism'
  - name: "job-parallelism-frozen: dropping the annotation and suspending at once does not help"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      spec.parallelism: 6
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: null
      spec.suspend: true
    expect:
      code: 422
      deny: 'spec.parallelism: Forbidden: suspend the Job first, since it has kueue.x-k8s.io/job-min-parallelism'
  - name: "job-sync-format: true needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "true": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: True needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "True"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "True": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: TRUE needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "TRUE"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "TRUE": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: t needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "t"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "t": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: T needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "T"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "T": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: 1 needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "1"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "1": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: false passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: False passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "False"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: FALSE passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "FALSE"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: f passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "f"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: F passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "F"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: 0 passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "0"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: true passes on an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
    expect: allow
  - name: "job-sync-format: true is refused on a NonIndexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: NonIndexed
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "true": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: another spelling is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "tRUE"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "tRUE": must be true or false'
  - name: "job-sync-equal: equal counts pass"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    expect: allow
  - name: "job-sync-equal: more completions are refused"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 5
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 5: must equal spec.parallelism, 4, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: parallelism defaults to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.completions: 2
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 2: must equal spec.parallelism, 1, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: completions default to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 2
    offlineOnly: an Indexed Job needs completions
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 1: must equal spec.parallelism, 2, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: an update is held to it"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      spec.parallelism: 3
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 4: must equal spec.parallelism, 3, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-immutable: it can change as the Job is suspended"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.suspend: true
    expect: allow
  - name: "job-sync-immutable: it can change as the Job starts"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.suspend: false
    expect: allow
  - name: "job-sync-immutable: it can be spelled anew"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "1"
    expect: allow
  - name: "job-sync-immutable: false is the same as absent"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
    expect: allow
  - name: "job-sync-immutable: a running Job cannot drop it"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: null
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Forbidden: may not change while the Job runs'
  - name: "job-sync-immutable: a running Job cannot gain it"
    old:
      spec.completionMode: Indexed
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Forbidden: may not change while the Job runs'

  # Topology: modes
  - name: "tas-one-mode: one mode passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: example.com/rack
    expect: allow
  - name: "tas-one-mode: required with preferred is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-one-mode: required with unconstrained is refused, even a false one"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "false"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-one-mode: preferred with unconstrained is refused on a Worker"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "true"
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Worker].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-one-mode: an MPIJob's roles can differ"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "true"
    expect: allow
  - name: "tas-one-mode: the Job's own annotations are not read"
    object:
      metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: "tas-one-mode: an update is held to it"
    base: mpi
    old:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Launcher].template.metadata.annotations: Invalid value: may have only one of kueue.x-k8s.io/podset-required-topology, kueue.x-k8s.io/podset-preferred-topology and kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-level-key: label keys pass"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: example.com/block
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: kubernetes.io/hostname
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect: allow
  - name: "tas-level-key: an invalid required level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: a rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: Invalid value: "a rack": must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "tas-level-key: an empty preferred level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: ""
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: Invalid value: "": must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "tas-level-key: an invalid slice level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: a/b/c
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: Invalid value: "a/b/c": must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "tas-unconstrained: a boolean passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "T"
    expect: allow
  - name: "tas-unconstrained: a word is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "yes"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: Invalid value: "yes": must be true or false'
  - name: "tas-unconstrained: a Launcher is held to it"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: ""
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: Invalid value: "": must be true or false'
  - name: "tas-elastic-mode: unconstrained passes"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "true"
    expect: allow
  - name: "tas-elastic-mode: required is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations.kueue.x-k8s.io/podset-required-topology: Forbidden: an elastic Job may use only kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-elastic-mode: preferred is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations.kueue.x-k8s.io/podset-preferred-topology: Forbidden: an elastic Job may use only kueue.x-k8s.io/podset-unconstrained-topology'
  - name: "tas-elastic-mode: it waits for a valid level"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: a rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: Invalid value: "a rack": must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "tas-elastic-mode: it does not wait for faults outside the template"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      metadata.labels[kueue.x-k8s.io/queue-name]: GPU
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
    expect:
      code: 422
      deny: >-
        metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "GPU": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.';
        spec.template.metadata.annotations.kueue.x-k8s.io/podset-required-topology: Forbidden: an elastic Job may use only kueue.x-k8s.io/podset-unconstrained-topology

  # Topology: slices
  - name: "tas-size-value: 1 passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect: allow
  - name: "tas-size-value: the largest 32-bit integer passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2147483647"
      spec.parallelism: 2147483647
      spec.suspend: true
    expect: allow
  - name: "tas-size-value: 0 is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "0"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: "0": must be a 32-bit integer above 0'
  - name: "tas-size-value: one more than the largest is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2147483648"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: "2147483648": must be a 32-bit integer above 0'
  - name: "tas-size-value: a fraction is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1.0"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: "1.0": must be a 32-bit integer above 0'
  - name: "tas-size-pair: a level with a size passes"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2"
    expect: allow
  - name: "tas-size-pair: a level needs a size"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Required value: kueue.x-k8s.io/podset-slice-required-topology needs it'
  - name: "tas-size-pair: a size needs a level"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Forbidden: needs kueue.x-k8s.io/podset-slice-required-topology'
  - name: "tas-size-max: the Pod count passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
      spec.parallelism: 4
    expect: allow
  - name: "tas-size-max: one more is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
      spec.parallelism: 4
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4'
  - name: "tas-size-max: fewer completions lower the Pod count"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
      spec.completions: 3
      spec.parallelism: 4
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 4: a slice may not be larger than the Pod count, 3'
  - name: "tas-size-max: a Job cannot shrink below its slice"
    old:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "4"
      spec.parallelism: 4
    object:
      spec.parallelism: 3
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 4: a slice may not be larger than the Pod count, 3'
  - name: "tas-size-max: a first layer of the Pod count passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": 4}, {"topology": "rack", "size": 2}]'
      spec.parallelism: 4
    expect: allow
  - name: "tas-size-max: a larger first layer is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": 5}, {"topology": "rack", "size": 1}]'
      spec.parallelism: 4
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: 5: a slice may not be larger than the Pod count, 4'
  - name: "tas-size-max: a Worker's replicas are its Pod count"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4'
  - name: "tas-size-max: replicas default to 1"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].replicas: null
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "2"
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 2: a slice may not be larger than the Pod count, 1'
  - name: "tas-size-max: on a Job it waits for the other topology rules"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Forbidden: needs kueue.x-k8s.io/podset-slice-required-topology'
  - name: "tas-size-max: on an MPIJob it does not wait"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "5"
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Forbidden: needs kueue.x-k8s.io/podset-slice-required-topology;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 5: a slice may not be larger than the Pod count, 4

  # Topology: layers
  - name: "tas-layers-conflict: layers pass beside a mode"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}]'
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: block
    expect: allow
  - name: "tas-layers-conflict: a slice level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}]'
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
    expect:
      code: 422
      deny: >-
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Required value: kueue.x-k8s.io/podset-slice-required-topology needs it;
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Forbidden: may not be combined with kueue.x-k8s.io/podset-slice-required-topology
  - name: "tas-layers-conflict: a slice size is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}]'
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect:
      code: 422
      deny: >-
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Forbidden: needs kueue.x-k8s.io/podset-slice-required-topology;
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Forbidden: may not be combined with kueue.x-k8s.io/podset-slice-size
  - name: "tas-layers-json: one layer passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}]'
    expect: allow
  - name: "tas-layers-json: three layers pass"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "zone", "size": 4}, {"topology": "block", "size": 2}, {"topology": "rack", "size": 2}]'
      spec.parallelism: 4
    expect: allow
  - name: "tas-layers-json: keys match in any case, and others are ignored"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"Topology": "rack", "SIZE": 1, "note": [1]}]'
    expect: allow
  - name: "tas-layers-json: the last key wins, unless it is null"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 0, "Size": 1, "size": null}]'
    expect: allow
  - name: "tas-layers-json: a long s is an s"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "\u017fize": 1}]'
    expect: allow
  - name: "tas-layers-json: four layers are refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{}, {}, {}, {}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{}, {}, {}, {}]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: an empty list is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: null is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: 'null'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "null": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: an object is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '{"topology": "rack", "size": 1}'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "{\"topology\": \"rack\", \"size\": 1}": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: broken JSON is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack"'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{\"topology\": \"rack\"": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: an entry that is no object is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '["rack"]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[\"rack\"]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: a quoted size is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": "1"}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{\"topology\": \"rack\", \"size\": \"1\"}]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: a fractional size is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1.0}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{\"topology\": \"rack\", \"size\": 1.0}]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: a size past 32 bits is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 2147483648}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{\"topology\": \"rack\", \"size\": 2147483648}]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: a numeric topology is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": 1, "size": 1}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "[{\"topology\": 1, \"size\": 1}]": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-json: a Worker is held to it"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: rack
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: Invalid value: "rack": must be a JSON list of 1 to 3 objects, each with a string topology and a 32-bit integer size'
  - name: "tas-layers-entry: sizes that divide pass"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": 4}, {"topology": "rack", "size": 1}]'
    expect: allow
  - name: "tas-layers-entry: an invalid level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": 1}, {"topology": "a rack", "size": 1}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][1].topology: Invalid value: "a rack": must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: "tas-layers-entry: a size of 0 is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": 1}, {"topology": "rack", "size": 0}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][1].size: Invalid value: 0: must be above 0'
  - name: "tas-layers-entry: missing keys are empty and 0"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[null]'
    expect:
      code: 422
      deny: >-
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][0].topology: Invalid value: "": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/';
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][0].size: Invalid value: 0: must be above 0
  - name: "tas-layers-entry: a size must divide the one just before it"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "zone", "size": 12}, {"topology": "block", "size": 6}, {"topology": "rack", "size": 4}]'
      spec.parallelism: 12
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][2].size: Invalid value: 4: must divide the size before it, 6'
  - name: "tas-layers-entry: the lowest size over -1 does not overflow"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "block", "size": -2147483648}, {"topology": "rack", "size": -1}]'
    expect:
      code: 422
      deny: >-
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][0].size: Invalid value: -2147483648: must be above 0;
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][1].size: Invalid value: -1: must be above 0
  - name: "tas-layers-unique: levels that differ in case pass"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}, {"topology": "Rack", "size": 1}]'
    expect: allow
  - name: "tas-layers-unique: a repeated level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}, {"topology": "block", "size": 1}, {"topology": "rack", "size": 1}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints][2].topology: Duplicate value: "rack"'

  # Topology: groups
  - name: "tas-group-name: a name passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: "ring-1"
    expect: allow
  - name: "tas-group-name: a signed number passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: "+1"
    expect: allow
  - name: "tas-group-name: a number past 64 bits passes"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: "18446744073709551616"
    expect: allow
  - name: "tas-group-name: 0 is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: "0"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "0": must be a name rather than a number'
  - name: "tas-group-name: the largest 64-bit number is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: "18446744073709551615"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "18446744073709551615": must be a name rather than a number'
  - name: "tas-group-conflict: a preferred level is enough"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect: allow
  - name: "tas-group-conflict: no level is refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: needs kueue.x-k8s.io/podset-required-topology or kueue.x-k8s.io/podset-preferred-topology'
  - name: "tas-group-conflict: unconstrained is no level"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "true"
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: needs kueue.x-k8s.io/podset-required-topology or kueue.x-k8s.io/podset-preferred-topology'
  - name: "tas-group-conflict: a slice level and size are each refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "1"
    expect:
      code: 422
      deny: >-
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: may not be combined with kueue.x-k8s.io/podset-slice-required-topology;
        spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: may not be combined with kueue.x-k8s.io/podset-slice-size
  - name: "tas-group-conflict: layers are refused"
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology-constraints]: '[{"topology": "rack", "size": 1}]'
    expect:
      code: 422
      deny: 'spec.template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: may not be combined with kueue.x-k8s.io/podset-slice-required-topology-constraints'
  - name: "tas-group-pair: one Launcher with many Workers passes"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect: allow
  - name: "tas-group-pair: many Launchers with one Worker pass"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Launcher].replicas: 2
      spec.mpiReplicaSpecs[Worker].replicas: 1
    expect: allow
  - name: "tas-group-pair: roles without a group need no leader"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].replicas: 2
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: block
    expect: allow
  - name: "tas-group-pair: a Launcher alone in the group is refused"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher and Worker must both be in the group'
  - name: "tas-group-pair: a Worker without a Launcher is refused"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Launcher]: null
    expect:
      code: 422
      deny: 'spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher and Worker must both be in the group'
  - name: "tas-group-pair: two names are two incomplete groups"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: mesh
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher and Worker must both be in the group;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "mesh": Launcher and Worker must both be in the group
  - name: "tas-group-pair: a role without a level is not a member"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Forbidden: needs kueue.x-k8s.io/podset-required-topology or kueue.x-k8s.io/podset-preferred-topology;
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher and Worker must both be in the group
  - name: "tas-group-pair: two replicas are too many to lead"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Launcher].replicas: 2
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher or Worker must have exactly 1 replica to lead the group;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher or Worker must have exactly 1 replica to lead the group
  - name: "tas-group-pair: no replicas are too few to lead"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Launcher].replicas: 0
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher or Worker must have exactly 1 replica to lead the group;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: Invalid value: "ring": Launcher or Worker must have exactly 1 replica to lead the group
  - name: "tas-group-level: the same preferred level passes"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect: allow
  - name: "tas-group-level: different levels are refused"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: block
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations: Invalid value: grouped Launcher and Worker must require, or prefer, the same level;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations: Invalid value: grouped Launcher and Worker must require, or prefer, the same level
  - name: "tas-group-level: different modes are refused"
    base: mpi
    object:
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.mpiReplicaSpecs[Launcher].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
      spec.mpiReplicaSpecs[Worker].template.metadata.annotations[kueue.x-k8s.io/podset-group-name]: ring
    expect:
      code: 422
      deny: >-
        spec.mpiReplicaSpecs[Launcher].template.metadata.annotations: Invalid value: grouped Launcher and Worker must require, or prefer, the same level;
        spec.mpiReplicaSpecs[Worker].template.metadata.annotations: Invalid value: grouped Launcher and Worker must require, or prefer, the same level

  # Settings, whose other faults are among the cases of kueue-job-defaults
  - name: "settings: the block of kueue-job-defaults is accepted"
    settings: {manageJobsWithoutQueueName: true, kueueNamespace: queues, managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}, integrations: {frameworks: [batch/job], externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    lookups: []
    expect: allow
  - name: "settings: an unknown key is refused"
    settings: {integrations: {framework: [batch/job]}}
    expect:
      invalidSettings: 'integrations.framework: unknown key; the keys are frameworks, externalFrameworks'
  - name: "settings: no frameworks are refused"
    settings: {integrations: {frameworks: []}}
    expect:
      invalidSettings: 'integrations.frameworks: must not be empty, which would turn the policy off; leave it out for the default'
