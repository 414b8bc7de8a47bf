# What is guarded, and who is exempt. The other files hold the rules of each operation.
anchors:
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &pod {restartPolicy: Never, containers: [{name: main, image: "app:1", resources: {limits: {nvidia.com/gpu: 4}}}]}
  - &serving {metadata: {labels: {app: train}}, spec: {<<: *pod, restartPolicy: Always}}
  - &gate [{name: kueue.x-k8s.io/admission}]
  - &of-job [{apiVersion: batch/v1, kind: Job, name: admitted, uid: uid-1, controller: true}]
  - &of-set [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: admitted, uid: uid-2, controller: true}]
users:
  alice: {username: alice}
  controller: {username: "system:serviceaccount:kube-system:job-controller"}
  collector: {username: "system:serviceaccount:kube-system:generic-garbage-collector"}
  kueue: {username: "system:serviceaccount:kueue-system:kueue-controller-manager"}
  nobody: {}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: *queued
    spec: {suspend: true, template: {spec: *pod}}
  pod:
    apiVersion: v1
    kind: Pod
    metadata: *queued
    spec: {<<: *pod, schedulingGates: *gate}
  cronJob:
    apiVersion: batch/v1
    kind: CronJob
    metadata: *queued
    spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: *pod}}}}
  deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata: *queued
    spec: {selector: {matchLabels: {app: train}}, template: *serving}
  trainJob:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: *queued
    spec: {suspend: true, runtimeRef: {name: torch}}

cases:
  # Resources
  - name: a queued and suspended Job passes with no lookup
    lookups: []
    expect: allow
  - name: a Job without a queue is refused
    object:
      metadata.labels: null
    expect:
      deny: "this Job asks for nvidia.com/gpu, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: a Job with no guarded resource passes
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources.limits: {cpu: "64"}
    expect: allow
  - name: so does one that asks for none of it
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources.limits: {nvidia.com/gpu: 0}
    expect: allow
  - name: a prefix covers MIG devices
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources.limits: {nvidia.com/mig-1g.5gb: 1}
    expect:
      deny: "this Job asks for nvidia.com/mig-1g.5gb, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: an init container counts
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources: null
      spec.template.spec.initContainers: [{name: setup, image: "app:1", resources: {limits: {amd.com/gpu: 1}}}]
    expect:
      deny: "this Job asks for amd.com/gpu, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: a list of resources replaces the default
    settings: {resources: [example.com/fpga]}
    object:
      metadata.labels: null
    expect: allow
  - name: its own resources are guarded
    settings: {resources: [example.com/fpga]}
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources.limits: {example.com/fpga: 1}
    expect:
      deny: "this Job asks for example.com/fpga, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: a resource claim is not guarded by default
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources: null
      spec.template.spec.resourceClaims: [{name: gpu, resourceClaimName: gpu}]
    expect: allow
  - name: guardResourceClaims guards it
    settings: {guardResourceClaims: true}
    object:
      metadata.labels: null
      spec.template.spec.containers[0].resources: null
      spec.template.spec.resourceClaims: [{name: gpu, resourceClaimName: gpu}]
    expect:
      deny: "this Job asks for a resource claim, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: every TrainJob is guarded
    base: trainJob
    object:
      metadata.labels: null
    expect:
      deny: "this TrainJob may get guarded resources from a training runtime, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  # Exemptions
  - name: an exempt user passes
    settings: {exemptUsers: [alice]}
    object:
      metadata.labels: null
    expect: allow
  - name: an exempt namespace passes
    settings: {exemptNamespaces: [team]}
    object:
      metadata.labels: null
    expect: allow
  - name: Kueue may start a Job
    user: kueue
    old: {}
    object:
      spec.suspend: false
    expect: allow
  - name: a namespace that is not Kueue's passes
    settings: {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
    lookups: ["v1/Namespace team"]
    object:
      metadata.labels: null
    expect: allow
  - name: one that is Kueue's does not
    settings: {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
    context: [{apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {batch: "yes"}}}]
    object:
      metadata.labels: null
    expect:
      deny: "this Job asks for nvidia.com/gpu, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: a failed lookup of it is a refusal
    settings: {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
    lookupFaults: [{kind: Namespace, fault: forbidden}]
    object:
      metadata.labels: null
    expect:
      deny: 'cannot look up v1 Namespace "team": grant the policy server''s service account the RBAC verb get on that kind'
      code: 500
  - name: a subresource passes
    subResource: status
    old: {}
    object:
      spec.suspend: false
    expect: allow
  # A stored object, with no user
  - name: a queued Job may be running
    user: nobody
    object:
      spec.suspend: false
    expect: allow
  - name: a child needs no queue
    base: pod
    user: nobody
    object:
      metadata.labels: null
      metadata.ownerReferences: *of-job
    expect: allow
  - name: a root without a queue is at fault
    user: nobody
    offlineOnly: an API server always names the user
    object:
      metadata.labels: null
    expect:
      deny: "this Job asks for nvidia.com/gpu, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  - name: a Job that has ended holds nothing
    user: nobody
    object:
      metadata.labels: null
      status: {conditions: [{type: Complete, status: "True"}]}
    expect: allow
  - name: a Pod that has ended holds nothing
    base: pod
    user: nobody
    object:
      metadata.labels: null
      status: {phase: Succeeded}
    expect: allow
  - name: a Deployment with no replicas holds nothing
    base: deployment
    user: nobody
    object:
      metadata.labels: null
      spec.replicas: 0
    expect: allow
  - name: a CronJob's queue must be in its template
    base: cronJob
    user: nobody
    offlineOnly: an API server always names the user
    expect:
      deny: "this CronJob asks for nvidia.com/gpu, and names no queue; add the label kueue.x-k8s.io/queue-name with the name of a LocalQueue"
      code: 403
  # Bad input
  - name: a malformed flag is refused
    offlineOnly: the API server refuses the type first
    object:
      spec.suspend: "yes"
    expect:
      deny: "malformed request: request.object.spec.suspend must be true or false"
      code: 400
  - name: no resources would turn it off
    settings: {resources: []}
    expect:
      invalidSettings: "resources: must not be empty, which would turn the policy off; leave it out for the default"
  - name: a star alone is no prefix
    settings: {resources: ["*"]}
    expect:
      invalidSettings: "resources[0]: must be a resource's name, or the start of one and then '*'"
  - name: a blank controller would match a request with no user
    settings: {controllers: [""]}
    expect:
      invalidSettings: "controllers[0]: must not be empty"
