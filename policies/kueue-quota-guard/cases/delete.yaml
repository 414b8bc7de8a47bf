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
  jobSet:
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: *queued
    spec: {suspend: true, replicatedJobs: [{name: workers, template: {spec: {template: {spec: *pod}}}}]}
  leaderWorkerSet:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: *queued
    spec: {leaderWorkerTemplate: {workerTemplate: *serving}}
  deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata: *queued
    spec: {selector: {matchLabels: {app: train}}, template: *serving}

cases:
  - name: a running Job goes with its Pods
    operation: DELETE
    options: {propagationPolicy: Background}
    object:
      spec.suspend: false
    expect: allow
  - name: it may not orphan them
    operation: DELETE
    options: {propagationPolicy: Orphan}
    object:
      spec.suspend: false
    expect:
      deny: "this Job asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete job train -n team --cascade=background"
      code: 403
  - name: nor by the older option
    operation: DELETE
    options: {orphanDependents: true}
    object:
      spec.suspend: false
    expect:
      deny: "this Job asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete job train -n team --cascade=background"
      code: 403
  - name: a Job orphans by default
    operation: DELETE
    object:
      spec.suspend: false
    expect:
      deny: "this Job asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete job train -n team --cascade=background"
      code: 403
  - name: a JobSet does not
    base: jobSet
    operation: DELETE
    object:
      spec.suspend: false
    expect: allow
  - name: unless it has the orphan finalizer
    base: jobSet
    operation: DELETE
    object:
      spec.suspend: false
      metadata.finalizers: [orphan]
    expect:
      deny: "this JobSet asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete jobset train -n team --cascade=background"
      code: 403
  - name: a JobSet's Job may not orphan its Pods
    operation: DELETE
    options: {propagationPolicy: Orphan}
    object:
      metadata.labels: null
      spec.suspend: false
      metadata.ownerReferences: *of-set
    expect:
      deny: "this Job asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete job train -n team --cascade=background"
      code: 403
  - name: nor may a LeaderWorkerSet
    base: leaderWorkerSet
    operation: DELETE
    options: {propagationPolicy: Orphan}
    expect:
      deny: "this LeaderWorkerSet asks for nvidia.com/gpu, and this deletion would leave its Pods running without quota; use: kubectl delete leaderworkerset train -n team --cascade=background"
      code: 403
  - name: a Deployment's Pods keep their quota
    base: deployment
    operation: DELETE
    options: {propagationPolicy: Orphan}
    expect: allow
  - name: a waiting Job has no Pods
    operation: DELETE
    options: {propagationPolicy: Orphan}
    expect: allow
  - name: a finished Job has none that run
    operation: DELETE
    options: {propagationPolicy: Orphan}
    object:
      spec.suspend: false
      status.conditions: [{type: Complete, status: "True"}]
    expect: allow
  - name: an older Job without a queue has no quota to give back
    operation: DELETE
    options: {propagationPolicy: Orphan}
    object:
      metadata.labels: null
      spec.suspend: false
    expect: allow
  - name: a controller may orphan
    operation: DELETE
    options: {propagationPolicy: Orphan}
    user: controller
    object:
      spec.suspend: false
    expect: allow
  - name: a Job past the limit of list items can be deleted
    operation: DELETE
    options: {propagationPolicy: Background}
    object:
      metadata.finalizers: {$repeat: 100001, item: a}
    expect: allow
