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

users:
  alice: {username: alice}
  nobody: {}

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
  - name: an audit passes a Job that Kueue has started at its least parallelism
    user: nobody
    offlineOnly: an API server always names the user
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      spec.parallelism: 2
      spec.suspend: false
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
