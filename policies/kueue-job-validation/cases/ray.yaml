# The rules of KubeRay's kinds.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &cluster
    headGroupSpec: {template: *template}
    workerGroupSpecs: [{groupName: small, replicas: 2, template: *template}]
objects:
  RayJob:
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: *queued
    spec: {shutdownAfterJobFinishes: true, rayClusterSpec: *cluster}
  RayCluster:
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: *queued
    spec: *cluster
  RayService:
    apiVersion: ray.io/v1
    kind: RayService
    metadata: *queued
    spec: {rayClusterConfig: *cluster}

cases:
  # RayJob
  - name: "ray-autoscaling: a queued RayJob may not autoscale"
    base: RayJob
    object:
      spec.rayClusterSpec.enableInTreeAutoscaling: true
    expect:
      deny: 'spec.rayClusterSpec.enableInTreeAutoscaling: Invalid value: true: a queued cluster may autoscale only with the annotation kueue.x-k8s.io/elastic-job: "true"'
      code: 422
  - name: "ray-autoscaling: an elastic RayJob may"
    base: RayJob
    object:
      spec.rayClusterSpec.enableInTreeAutoscaling: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.rayClusterSpec.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.rayClusterSpec.workerGroupSpecs[0].template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
    expect: allow
  - name: "ray-autoscaling: so may a RayJob without a queue"
    base: RayJob
    object:
      spec.rayClusterSpec.enableInTreeAutoscaling: true
      metadata.labels: null
    expect: allow
  - name: "ray-groups: a RayJob may have 17"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs: {$repeat: 17, item: {groupName: "group-{i}", template: *template}}
    expect: allow
  - name: "ray-groups: a RayJob may not have 18"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs: {$repeat: 18, item: {groupName: "group-{i}", template: *template}}
    expect:
      deny: "spec.rayClusterSpec.workerGroupSpecs: Too many: 18: must have at most 17 items"
      code: 422
  - name: "ray-group-name: RayJob"
    base: RayJob
    object:
      spec.rayClusterSpec.workerGroupSpecs[0].groupName: head
    expect:
      deny: 'spec.rayClusterSpec.workerGroupSpecs[0].groupName: Forbidden: "head" is the name of the head''s pod set'
      code: 422
  - name: "ray-head-container: a fault-tolerant RayJob passes"
    base: RayJob
    object:
      spec.rayClusterSpec.gcsFaultToleranceOptions: {redisAddress: redis}
    expect: allow
  - name: "ray-head-container: RayJob"
    base: RayJob
    object:
      spec.rayClusterSpec.gcsFaultToleranceOptions: {redisAddress: redis}
      spec.rayClusterSpec.headGroupSpec: null
    expect:
      deny: "spec.rayClusterSpec.headGroupSpec.template.spec.containers: Required value: a fault-tolerant cluster needs its Ray container"
      code: 422
  - name: any update passes of a RayJob that has no queue
    base: RayJob
    old:
      metadata.labels: null
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect: allow
  # RayCluster
  - name: "ray-autoscaling: a queued RayCluster may not autoscale"
    base: RayCluster
    object:
      spec.enableInTreeAutoscaling: true
    expect:
      deny: 'spec.enableInTreeAutoscaling: Invalid value: true: a queued cluster may autoscale only with the annotation kueue.x-k8s.io/elastic-job: "true"'
      code: 422
  - name: "ray-autoscaling: an elastic RayCluster may"
    base: RayCluster
    object:
      spec.enableInTreeAutoscaling: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.workerGroupSpecs[0].template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
    expect: allow
  - name: "ray-autoscaling: so may a RayCluster without a queue"
    base: RayCluster
    object:
      spec.enableInTreeAutoscaling: true
      metadata.labels: null
    expect: allow
  - name: "ray-groups: a RayCluster may have 17"
    base: RayCluster
    object:
      spec.workerGroupSpecs: {$repeat: 17, item: {groupName: "group-{i}", template: *template}}
    expect: allow
  - name: "ray-groups: a RayCluster may not have 18"
    base: RayCluster
    object:
      spec.workerGroupSpecs: {$repeat: 18, item: {groupName: "group-{i}", template: *template}}
    expect:
      deny: "spec.workerGroupSpecs: Too many: 18: must have at most 17 items"
      code: 422
  - name: "ray-group-name: RayCluster"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].groupName: head
    expect:
      deny: 'spec.workerGroupSpecs[0].groupName: Forbidden: "head" is the name of the head''s pod set'
      code: 422
  - name: "ray-head-container: a fault-tolerant RayCluster passes"
    base: RayCluster
    object:
      spec.gcsFaultToleranceOptions: {redisAddress: redis}
    expect: allow
  - name: "ray-head-container: RayCluster"
    base: RayCluster
    object:
      spec.gcsFaultToleranceOptions: {redisAddress: redis}
      spec.headGroupSpec: null
    expect:
      deny: "spec.headGroupSpec.template.spec.containers: Required value: a fault-tolerant cluster needs its Ray container"
      code: 422
  - name: any update passes of a RayCluster that has no queue
    base: RayCluster
    old:
      metadata.labels: null
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect: allow
  # RayService
  - name: "ray-autoscaling: a queued RayService may not autoscale"
    base: RayService
    object:
      spec.rayClusterConfig.enableInTreeAutoscaling: true
    expect:
      deny: 'spec.rayClusterConfig.enableInTreeAutoscaling: Invalid value: true: a queued cluster may autoscale only with the annotation kueue.x-k8s.io/elastic-job: "true"'
      code: 422
  - name: "ray-autoscaling: an elastic RayService may"
    base: RayService
    object:
      spec.rayClusterConfig.enableInTreeAutoscaling: true
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.rayClusterConfig.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.rayClusterConfig.workerGroupSpecs[0].template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
    expect: allow
  - name: "ray-autoscaling: so may a RayService without a queue"
    base: RayService
    object:
      spec.rayClusterConfig.enableInTreeAutoscaling: true
      metadata.labels: null
    expect: allow
  - name: "ray-groups: a RayService may have 17"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs: {$repeat: 17, item: {groupName: "group-{i}", template: *template}}
    expect: allow
  - name: "ray-groups: a RayService may not have 18"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs: {$repeat: 18, item: {groupName: "group-{i}", template: *template}}
    expect:
      deny: "spec.rayClusterConfig.workerGroupSpecs: Too many: 18: must have at most 17 items"
      code: 422
  - name: "ray-group-name: RayService"
    base: RayService
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].groupName: head
    expect:
      deny: 'spec.rayClusterConfig.workerGroupSpecs[0].groupName: Forbidden: "head" is the name of the head''s pod set'
      code: 422
  - name: "ray-head-container: a fault-tolerant RayService passes"
    base: RayService
    object:
      spec.rayClusterConfig.gcsFaultToleranceOptions: {redisAddress: redis}
    expect: allow
  - name: "ray-head-container: RayService"
    base: RayService
    object:
      spec.rayClusterConfig.gcsFaultToleranceOptions: {redisAddress: redis}
      spec.rayClusterConfig.headGroupSpec: null
    expect:
      deny: "spec.rayClusterConfig.headGroupSpec.template.spec.containers: Required value: a fault-tolerant cluster needs its Ray container"
      code: 422
  - name: any update passes of a RayService that has no queue
    base: RayService
    old:
      metadata.labels: null
    object:
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect: allow
  # Elastic RayClusters
  - name: "ray-elastic-gate: each template needs the gate"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      deny: "spec.headGroupSpec.template.spec.schedulingGates: Invalid value: an elastic cluster must have the gate kueue.x-k8s.io/elastic-job; spec.workerGroupSpecs[0].template.spec.schedulingGates: Invalid value: an elastic cluster must have the gate kueue.x-k8s.io/elastic-job"
      code: 422
  - name: "ray-elastic-multikueue: it may be dispatched"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.workerGroupSpecs[0].template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.managedBy: kueue.x-k8s.io/multikueue
    expect: allow
  - name: "ray-elastic-multikueue: but then may not autoscale"
    base: RayCluster
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.headGroupSpec.template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.workerGroupSpecs[0].template.spec.schedulingGates: [{name: kueue.x-k8s.io/elastic-job}]
      spec.managedBy: kueue.x-k8s.io/multikueue
      spec.enableInTreeAutoscaling: true
    expect:
      deny: "spec.enableInTreeAutoscaling: Forbidden: a cluster that MultiKueue runs cannot autoscale"
      code: 422
  - name: "tas-size-max: each replica counts once for each of its hosts"
    base: RayCluster
    object:
      spec.workerGroupSpecs[0].numOfHosts: 4
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.workerGroupSpecs[0].template.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: "8"
    expect: allow
  # A RayJob's cluster
  - name: "rayjob-shutdown: a queued job may not keep its cluster"
    base: RayJob
    object:
      spec.shutdownAfterJobFinishes: null
    expect:
      deny: "spec.shutdownAfterJobFinishes: Invalid value: false: must be true, or the cluster would outlive the job's quota"
      code: 422
  - name: "rayjob-shutdown: one without a queue may"
    base: RayJob
    object:
      spec.shutdownAfterJobFinishes: null
      metadata.labels: null
    expect: allow
  - name: "rayjob-shutdown: unless Kueue manages all jobs"
    base: RayJob
    settings: {manageJobsWithoutQueueName: true}
    object:
      spec.shutdownAfterJobFinishes: null
      metadata.labels: null
    expect:
      deny: "spec.shutdownAfterJobFinishes: Invalid value: false: must be true, or the cluster would outlive the job's quota"
      code: 422
  - name: "rayjob-cluster: an existing cluster will do, and nothing more is asked"
    base: RayJob
    object:
      spec.clusterSelector: {ray.io/cluster: shared}
      spec.shutdownAfterJobFinishes: null
      spec.rayClusterSpec: null
      metadata.labels[kueue.x-k8s.io/max-exec-time-seconds]: "0"
    expect: allow
  - name: "rayjob-cluster: not beside one of its own"
    base: RayJob
    object:
      spec.clusterSelector: {ray.io/cluster: shared}
    expect:
      deny: "spec.clusterSelector: Invalid value: may not be combined with spec.rayClusterSpec in a queued job"
      code: 422
  - name: "rayjob-cluster: it needs one of the two"
    base: RayJob
    object:
      spec.rayClusterSpec: null
    expect:
      deny: "spec.rayClusterSpec: Required value: a queued job needs it, or spec.clusterSelector"
      code: 422
  - name: "job-queue-immutable: it holds on an existing cluster too"
    base: RayJob
    old:
      spec.clusterSelector: {ray.io/cluster: shared}
      spec.rayClusterSpec: null
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: cpu
    expect:
      deny: 'metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "cpu": may change only while the job is suspended'
      code: 422
  - name: "rayjob-submitter: Kueue only reads the submitter's topology"
    base: RayJob
    object:
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: rack
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-preferred-topology]: rack
    expect: allow
  - name: "rayjob-submitter: so it must be readable"
    base: RayJob
    object:
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "yes"
    expect:
      deny: 'spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: Invalid value: "yes": must be true or false'
      code: 422
  - name: "rayjob-submitter: and so must its slice size"
    base: RayJob
    object:
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-required-topology]: rack
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: two
    expect:
      deny: 'spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: "two": must be a 32-bit integer above 0'
      code: 422
  - name: "rayjob-submitter: a job that submits by HTTP has none"
    base: RayJob
    object:
      spec.submitterPodTemplate.metadata.annotations[kueue.x-k8s.io/podset-unconstrained-topology]: "yes"
      spec.submissionMode: HTTPMode
    expect: allow
