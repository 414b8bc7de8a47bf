anchors:
  - &template
    spec:
      containers: [{name: main, image: "app:1", resources: {requests: {cpu: 500m}}}]
  - &spec
    queueName: default
    podSets: [{name: main, count: 4, template: *template}]
  - &condition {status: "True", reason: Test, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
  - &reserved {<<: *condition, type: QuotaReserved}
  - &released {<<: *reserved, status: "False"}
  - &admitted {<<: *condition, type: Admitted}
  - &admission
    clusterQueue: research
    podSetAssignments: [{name: main, count: 4, flavors: {cpu: spot}, resourceUsage: {cpu: "2"}}]
  - &check {name: capacity, state: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
  - &podClass {group: scheduling.k8s.io, kind: PriorityClass, name: high}
  - &workloadClass {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: high}
objects:
  pending: &pending
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata: {name: train, namespace: team}
    spec: *spec
  reserved: &reservedWorkload
    <<: *pending
    status: {conditions: [*reserved], admission: *admission}
  elastic:
    <<: *reservedWorkload
    metadata: {name: train, namespace: team, annotations: {kueue.x-k8s.io/elastic-job: "true"}}
  v1beta1Pending: {<<: *pending, apiVersion: kueue.x-k8s.io/v1beta1}
  v1beta1Reserved: {<<: *reservedWorkload, apiVersion: kueue.x-k8s.io/v1beta1}
  localQueue:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: default, namespace: team}
    spec: {queueName: Not a name}
cases:
  # A Workload's life
  - name: "life: it is created"
    expect: allow
  - name: "life: it is created as v1beta1"
    base: v1beta1Pending
    expect: allow
  - name: "life: quota is reserved"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
    expect: allow
  - name: "life: quota is reserved through v1beta1"
    base: v1beta1Pending
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
    expect: allow
  - name: "life: it is admitted"
    base: reserved
    subResource: status
    old: {}
    object:
      status.conditions[1]: *admitted
    expect: allow
  - name: "life: it is evicted"
    base: reserved
    subResource: status
    old:
      status.conditions[1]: *admitted
    object:
      status.conditions[2]: {<<: *condition, type: Evicted}
    expect: allow
  - name: "life: its quota is released"
    base: reserved
    subResource: status
    old:
      status.conditions[1]: *admitted
    object:
      status.conditions: [*released, {<<: *admitted, status: "False"}]
      status.admission: null
    expect: allow
  - name: "life: it finishes"
    base: reserved
    subResource: status
    old:
      status.conditions[1]: *admitted
    object:
      status.conditions[2]: {<<: *condition, type: Finished}
      status.reclaimablePods: [{name: main, count: 4}]
    expect: allow
  - name: "life: its finalizer is removed"
    base: reserved
    old:
      metadata.finalizers: [kueue.x-k8s.io/resource-in-use]
    object:
      metadata.finalizers: null
    expect: allow

  # Admission gates
  - name: "gates-format: two gates pass"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a, example.com/b
    expect: allow
  - name: "gates-format: a gate needs a path"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com
    expect:
      code: 422
      deny: >-
        metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com": must be a DNS subdomain, '/' and a URL path, as in example.com/gate
  - name: "gates-format: an empty and a repeated entry"
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a,,example.com/a
    expect:
      code: 422
      deny: >-
        metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/a,,example.com/a": must not have an empty entry;
        metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Invalid value: "example.com/a": must be listed only once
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
  - name: "gates-remove-only: one is removed"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a,example.com/b
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/b
    expect: allow
  - name: "gates-remove-only: one is added"
    old:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a,example.com/b
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may only be removed, and "example.com/b" is new'
  - name: "gates-remove-only: the first is added"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/admission-gated-by]: example.com/a
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/admission-gated-by]: Forbidden: gates may be set only at creation'

  # Pod sets
  - name: "wl-podset-name: 63 bytes pass"
    object:
      spec.podSets[0].name: {$repeat: 63, text: a}
    expect: allow
  - name: "wl-podset-name: 64 bytes are refused"
    object:
      spec.podSets[0].name: {$repeat: 64, text: a}
    expect:
      code: 422
      deny: >-
        spec.podSets[0].name: Invalid value: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa": must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end
  - name: "wl-podset-name: a dot is refused"
    object:
      spec.podSets[0].name: a.b
    expect:
      code: 422
      deny: >-
        spec.podSets[0].name: Invalid value: "a.b": must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end
  - name: "wl-podset-name: it may be absent"
    object:
      spec.podSets[0].name: null
    expect: allow
  - name: "wl-podset-name: an empty name is refused"
    object:
      spec.podSets[0].name: ""
    expect:
      code: 422
      deny: >-
        spec.podSets[0].name: Invalid value: "": must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end
  - name: "wl-podset-name: an absent name repeats main"
    object:
      spec.podSets[1]: {template: *template}
    expect:
      code: 422
      deny: 'spec.podSets[1]: Duplicate value: "main"'
  - name: "wl-podset-name: stored names may stay"
    old:
      spec.podSets: [{name: a.b, template: *template}, {name: a.b, template: *template}]
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "wl-podset-sizes: 18 pod sets pass"
    object:
      spec.podSets: {$repeat: 18, item: {name: "p{i}", template: *template}}
    expect: allow
  - name: "wl-podset-sizes: 19 pod sets are refused"
    object:
      spec.podSets: {$repeat: 19, item: {name: "p{i}", template: *template}}
    expect:
      code: 422
      deny: 'spec.podSets: Too many: 19: must have at most 18 items'
  - name: "wl-podset-sizes: an empty list is refused"
    object:
      spec.podSets: []
    expect:
      code: 422
      deny: 'spec.podSets: Invalid value: must have at least 1 item'
  - name: "wl-podset-sizes: v1beta2 may omit the list"
    object:
      spec.podSets: null
    expect: allow
  - name: "wl-podset-sizes: v1beta1 requires the list"
    base: v1beta1Pending
    object:
      spec.podSets: null
    expect:
      code: 422
      deny: 'spec.podSets: Required value: a v1beta1 Workload must have a pod set'
  - name: "wl-podset-sizes: a count of 0 passes"
    object:
      spec.podSets[0].count: 0
    expect: allow
  - name: "wl-podset-sizes: a count of -1 is refused"
    object:
      spec.podSets[0].count: -1
    expect:
      code: 422
      deny: 'spec.podSets[0].count: Invalid value: -1: must not be negative'
  - name: "wl-podset-sizes: minCount may equal count"
    object:
      spec.podSets[0].minCount: 4
    expect: allow
  - name: "wl-podset-sizes: minCount may not exceed count"
    object:
      spec.podSets[0].minCount: 5
    expect:
      code: 422
      deny: 'spec.podSets[0]: Invalid value: minCount (5) must be at most count (4)'
  - name: "wl-podset-sizes: a minCount of 0 is refused"
    object:
      spec.podSets[0].minCount: 0
    expect:
      code: 422
      deny: 'spec.podSets[0].minCount: Invalid value: 0: must be at least 1'
  - name: "wl-podset-sizes: an absent count allows a minCount of 1"
    object:
      spec.podSets[0].count: null
      spec.podSets[0].minCount: 1
    expect: allow
  - name: "wl-podset-sizes: an absent count does not allow a minCount of 2"
    object:
      spec.podSets[0].count: null
      spec.podSets[0].minCount: 2
    expect:
      code: 422
      deny: 'spec.podSets[0]: Invalid value: minCount (2) must be at most count (1)'
  - name: "wl-podset-sizes: count falls below minCount"
    old:
      spec.podSets[0].minCount: 3
    object:
      spec.podSets[0].count: 2
    expect:
      code: 422
      deny: 'spec.podSets[0]: Invalid value: minCount (3) must be at most count (2)'
  - name: "wl-podset-sizes: stored counts may stay"
    old:
      spec.podSets[0].count: -1
      spec.podSets[0].minCount: 0
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "wl-min-count-single: one of two pod sets has minCount"
    object:
      spec.podSets[1]: {name: workers, count: 2, minCount: 1, template: *template}
    expect: allow
  - name: "wl-min-count-single: two pod sets have minCount"
    object:
      spec.podSets[0].minCount: 1
      spec.podSets[1]: {name: workers, count: 2, minCount: 1, template: *template}
    expect:
      code: 422
      deny: 'spec.podSets: Invalid value: only one pod set may have minCount, not 2'
  - name: "wl-min-count-elastic: elastic without minCount"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect: allow
  - name: "wl-min-count-elastic: only \"true\" is elastic"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "True"
      spec.podSets[0].minCount: 1
    expect: allow
  - name: "wl-min-count-elastic: elastic with minCount"
    object:
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
      spec.podSets[0].minCount: 1
    expect:
      code: 422
      deny: 'spec.podSets: Invalid value: minCount cannot be combined with kueue.x-k8s.io/elastic-job'

  # Pod templates
  - name: "wl-pods-reserved: a prefixed name is another resource"
    object:
      spec.podSets[0].template.spec.containers[0].resources.requests: {example.com/pods: 1}
    expect: allow
  - name: "wl-pods-reserved: in each of the six maps"
    object:
      spec.podSets[0].template.spec.initContainers: [{name: init, resources: &pods {requests: {pods: 1}, limits: {pods: 1}}}]
      spec.podSets[0].template.spec.containers[1]: {name: side, resources: *pods}
      spec.podSets[0].template.spec.resources: *pods
    expect:
      code: 422
      deny: >-
        spec.podSets[0].template.spec.initContainers[0].resources.requests[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself;
        spec.podSets[0].template.spec.initContainers[0].resources.limits[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself;
        spec.podSets[0].template.spec.containers[1].resources.requests[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself;
        spec.podSets[0].template.spec.containers[1].resources.limits[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself;
        spec.podSets[0].template.spec.resources.requests[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself;
        spec.podSets[0].template.spec.resources.limits[pods]: Invalid value: "pods": cannot be asked for: Kueue counts pods itself
  - name: "wl-resource-negative: zero passes"
    object:
      spec.podSets[0].template.spec.containers[0].resources.limits: {cpu: 0, memory: -0Gi}
    expect: allow
  - name: "wl-resource-negative: in each of the six maps"
    object:
      spec.podSets[0].template.spec.initContainers: [{name: init, resources: &negative {requests: {cpu: -1m}, limits: {cpu: -1m}}}]
      spec.podSets[0].template.spec.containers[1]: {name: side, resources: *negative}
      spec.podSets[0].template.spec.resources: *negative
    expect:
      code: 422
      deny: >-
        spec.podSets[0].template.spec.initContainers[0].resources.requests[cpu]: Invalid value: "-1m": must not be negative;
        spec.podSets[0].template.spec.initContainers[0].resources.limits[cpu]: Invalid value: "-1m": must not be negative;
        spec.podSets[0].template.spec.containers[1].resources.requests[cpu]: Invalid value: "-1m": must not be negative;
        spec.podSets[0].template.spec.containers[1].resources.limits[cpu]: Invalid value: "-1m": must not be negative;
        spec.podSets[0].template.spec.resources.requests[cpu]: Invalid value: "-1m": must not be negative;
        spec.podSets[0].template.spec.resources.limits[cpu]: Invalid value: "-1m": must not be negative
  - name: "wl-resource-negative: a webhook's rule holds for a stored value too"
    subResource: status
    old:
      spec.podSets[0].template.spec.containers[0].resources.requests.cpu: -1
    object:
      status.requeueState.count: 1
    expect:
      code: 422
      deny: 'spec.podSets[0].template.spec.containers[0].resources.requests[cpu]: Invalid value: "-1": must not be negative'
  - name: a request that is no quantity is refused
    object:
      spec.podSets[0].template.spec.containers[0].resources.requests.memory: 1GB
    expect:
      code: 422
      deny: 'spec.podSets[0].template.spec.containers[0].resources.requests[memory]: Invalid value: "1GB": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'
  - name: a huge exponent is refused
    object:
      spec.podSets[0].template.spec.containers[0].resources.requests.cpu: "1e999999999"
    expect:
      code: 422
      deny: 'spec.podSets[0].template.spec.containers[0].resources.requests[cpu]: Invalid value: "1e999999999": must have at most 1000 characters and an exponent from -1000 to 1000'
  - name: a stored huge exponent does not block the status
    subResource: status
    old:
      spec.podSets[0].template.spec.containers[0].resources.requests.cpu: "1e1001"
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-template-metadata: an annotation's prefix may have capitals"
    object:
      spec.podSets[0].template.metadata: {labels: {example.com/app: a}, annotations: {Example.com/note: any text}}
    expect: allow
  - name: "wl-template-metadata: a label's prefix may not have capitals"
    object:
      spec.podSets[0].template.metadata.labels: {Example.com/app: a}
    expect:
      code: 422
      deny: >-
        spec.podSets[0].template.metadata.labels: Invalid value: "Example.com/app": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-template-metadata: a bad label value"
    object:
      spec.podSets[0].template.metadata.labels: {app: any text}
    expect:
      code: 422
      deny: >-
        spec.podSets[0].template.metadata.labels: Invalid value: "any text": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "wl-template-metadata: a bad annotation key"
    object:
      spec.podSets[0].template.metadata.annotations: {My note: a}
    expect:
      code: 422
      deny: >-
        spec.podSets[0].template.metadata.annotations: Invalid value: "My note": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-template-metadata: 262144 bytes of annotations pass"
    object:
      spec.podSets[0].template.metadata.annotations: {ab: cde, fg: {$repeat: 262137, text: a}}
    expect: allow
  - name: "wl-template-metadata: 262145 bytes of annotations are refused"
    object:
      spec.podSets[0].template.metadata.annotations: {ab: cde, fg: {$repeat: 262138, text: a}}
    expect:
      code: 422
      deny: 'spec.podSets[0].template.metadata.annotations: Too long: may not be more than 262144 bytes'

  # Topology requests
  - name: "wl-slice-size: a level and a size of 1"
    object:
      spec.podSets[0].topologyRequest: {podSetSliceRequiredTopology: rack, podSetSliceSize: 1}
    expect: allow
  - name: "wl-slice-size: a size of 0"
    object:
      spec.podSets[0].topologyRequest: {podSetSliceRequiredTopology: rack, podSetSliceSize: 0}
    expect:
      code: 422
      deny: 'spec.podSets[0].topologyRequest.podSetSliceSize: Invalid value: 0: must be at least 1'
  - name: "wl-slice-size: no size"
    object:
      spec.podSets[0].topologyRequest.podSetSliceRequiredTopology: rack
    expect:
      code: 422
      deny: 'spec.podSets[0].topologyRequest.podSetSliceSize: Required value: podSetSliceRequiredTopology needs a size'
  - name: "wl-slice-size: no level"
    object:
      spec.podSets[0].topologyRequest.podSetSliceSize: 2
    expect:
      code: 422
      deny: 'spec.podSets[0].topologyRequest.podSetSliceSize: Forbidden: may be set only together with podSetSliceRequiredTopology'
  - name: "wl-slice-layer-size: 1 passes"
    object:
      spec.podSets[0].topologyRequest.podsetSliceRequiredTopologyConstraints: [{topology: rack, size: 1}]
    expect: allow
  - name: "wl-slice-layer-size: 0 and -1 are refused"
    object:
      spec.podSets[0].topologyRequest.podsetSliceRequiredTopologyConstraints: [{topology: block, size: 2}, {topology: rack, size: 0}, {topology: host, size: -1}]
    expect:
      code: 422
      deny: >-
        spec.podSets[0].topologyRequest.podsetSliceRequiredTopologyConstraints[1].size: Invalid value: 0: must be at least 1;
        spec.podSets[0].topologyRequest.podsetSliceRequiredTopologyConstraints[2].size: Invalid value: -1: must be at least 1
  - name: "wl-slice-layer-size: v1beta1 has no layers"
    base: v1beta1Pending
    object:
      spec.podSets[0].topologyRequest.podsetSliceRequiredTopologyConstraints: [{topology: rack, size: 0}]
    expect: allow
  - name: a negative subGroupCount draws a warning
    object:
      spec.podSets[0].topologyRequest.subGroupCount: -1
    expect:
      warnings: ['spec.podSets[0].topologyRequest.subGroupCount: -1 is negative, which a later Kueue may refuse']
  - name: a subGroupCount of 0 draws none
    object:
      spec.podSets[0].topologyRequest.subGroupCount: 0
    expect: allow

  # Queue, priority and time limit
  - name: "wl-queue-name: it may be absent"
    object:
      spec.queueName: null
    expect: allow
  - name: "wl-queue-name: an empty name is refused"
    object:
      spec.queueName: ""
    expect:
      code: 422
      deny: >-
        spec.queueName: Invalid value: "": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "wl-queue-name: capitals are refused"
    object:
      spec.queueName: Default
    expect:
      code: 422
      deny: >-
        spec.queueName: Invalid value: "Default": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "wl-queue-name: a stored name does not block the status"
    subResource: status
    old:
      spec.queueName: Default
    object:
      status.conditions: [*reserved]
      status.admission: *admission
    expect: allow
  - name: "wl-priority-class-name: a subdomain passes"
    object:
      spec.priority: 10
      spec.priorityClassRef: {<<: *podClass, name: high.eu}
    expect: allow
  - name: "wl-priority-class-name: capitals are refused"
    object:
      spec.priority: 10
      spec.priorityClassRef: {<<: *podClass, name: High}
    expect:
      code: 422
      deny: >-
        spec.priorityClassRef.name: Invalid value: "High": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "wl-priority-class-name: v1beta1 needs no source"
    base: v1beta1Pending
    object:
      spec.priority: 10
      spec.priorityClassName: high
    expect: allow
  - name: "wl-priority-class-name: v1beta1 capitals"
    base: v1beta1Pending
    object:
      spec.priority: 10
      spec.priorityClassName: High
    expect:
      code: 422
      deny: >-
        spec.priorityClassName: Invalid value: "High": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "wl-priority-needed: 0 is a priority"
    object:
      spec.priority: 0
      spec.priorityClassRef: *podClass
    expect: allow
  - name: "wl-priority-needed: absent"
    object:
      spec.priorityClassRef: *podClass
    expect:
      code: 422
      deny: 'spec: Invalid value: priority must be set along with a priority class'
  - name: "wl-priority-needed: absent in v1beta1"
    base: v1beta1Pending
    object:
      spec.priorityClassName: high
    expect:
      code: 422
      deny: 'spec: Invalid value: priority must be set along with a priority class'
  - name: "wl-priority-needed: a stored class may stay without one"
    old:
      spec.priorityClassRef: *podClass
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "wl-priority-class-kind: a WorkloadPriorityClass passes"
    object:
      spec.priority: 10
      spec.priorityClassRef: *workloadClass
    expect: allow
  - name: "wl-priority-class-kind: a PriorityClass in Kueue's group"
    object:
      spec.priority: 10
      spec.priorityClassRef: {<<: *podClass, group: kueue.x-k8s.io}
    expect:
      code: 422
      deny: 'spec.priorityClassRef: Invalid value: the group of a PriorityClass is scheduling.k8s.io'
  - name: "wl-priority-class-kind: a WorkloadPriorityClass in Kubernetes' group"
    object:
      spec.priority: 10
      spec.priorityClassRef: {<<: *workloadClass, group: scheduling.k8s.io}
    expect:
      code: 422
      deny: 'spec.priorityClassRef: Invalid value: the group of a WorkloadPriorityClass is kueue.x-k8s.io'
  - name: "wl-priority-class-kind: an unknown group and kind"
    object:
      spec.priority: 10
      spec.priorityClassRef: {group: example.com, kind: Rank, name: high}
    expect:
      code: 422
      deny: >-
        spec.priorityClassRef.group: Unsupported value: "example.com": supported values: "kueue.x-k8s.io", "scheduling.k8s.io";
        spec.priorityClassRef.kind: Unsupported value: "Rank": supported values: "WorkloadPriorityClass", "PriorityClass"
  - name: "wl-priority-class-kind: an unknown v1beta1 source"
    base: v1beta1Pending
    object:
      spec.priorityClassSource: example.com/rank
    expect:
      code: 422
      deny: 'spec.priorityClassSource: Unsupported value: "example.com/rank": supported values: "kueue.x-k8s.io/workloadpriorityclass", "scheduling.k8s.io/priorityclass", ""'
  - name: "wl-priority-class-kind: a stored mismatch may stay"
    old:
      spec.priority: 10
      spec.priorityClassRef: {<<: *podClass, group: kueue.x-k8s.io}
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "wl-max-exec-time: 1 passes"
    object:
      spec.maximumExecutionTimeSeconds: 1
    expect: allow
  - name: "wl-max-exec-time: 0 is refused"
    object:
      spec.maximumExecutionTimeSeconds: 0
    expect:
      code: 422
      deny: 'spec.maximumExecutionTimeSeconds: Invalid value: 0: must be at least 1'
  - name: "wl-max-exec-time: a stored 0 may stay"
    old:
      spec.maximumExecutionTimeSeconds: 0
    object:
      metadata.labels.edited: "yes"
    expect: allow

  # Conditions
  - name: "wl-conditions: each status, a prefixed type and odd reasons pass"
    subResource: status
    old: {}
    object:
      status.conditions:
        - {<<: *condition, type: example.com/Ready, reason: "a,B:9_", observedGeneration: 0}
        - {<<: *condition, type: Evicted, status: "False", reason: A}
        - {<<: *condition, type: Finished, status: Unknown}
    expect: allow
  - name: "wl-conditions: a repeated type"
    subResource: status
    old: {}
    object:
      status.conditions: [*admitted, *admitted]
    expect:
      code: 422
      deny: 'status.conditions[1].type: Duplicate value: "Admitted"'
  - name: "wl-conditions: a bad type"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Not ready}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].type: Invalid value: "Not ready": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-conditions: a bad status"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, status: "true"}]
    expect:
      code: 422
      deny: 'status.conditions[0].status: Unsupported value: "true": supported values: "True", "False", "Unknown"'
  - name: "wl-conditions: a negative generation"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, observedGeneration: -1}]
    expect:
      code: 422
      deny: 'status.conditions[0].observedGeneration: Invalid value: -1: must not be negative'
  - name: "wl-conditions: no time"
    subResource: status
    old: {}
    object:
      status.conditions: [{type: Ready, status: "True", reason: Test}]
    expect:
      code: 422
      deny: 'status.conditions[0].lastTransitionTime: Required value: a condition must have a time'
  - name: "wl-conditions: Go's zero time"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, lastTransitionTime: "0001-01-01T00:00:00Z"}]
    expect:
      code: 422
      deny: 'status.conditions[0].lastTransitionTime: Required value: a condition must have a time'
  - name: "wl-conditions: no reason"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: ""}]
    expect:
      code: 422
      deny: 'status.conditions[0].reason: Required value: a condition must have a reason'
  - name: "wl-conditions: a reason that begins with a digit"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: 9Lives}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].reason: Invalid value: "9Lives": must be letters, digits, '_', ',' or ':', begin with a letter, and not end with ',' or ':'
  - name: "wl-conditions: a reason that ends with a comma"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: "A,"}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].reason: Invalid value: "A,": must be letters, digits, '_', ',' or ':', begin with a letter, and not end with ',' or ':'
  - name: "wl-conditions: a reason that ends with a colon"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: "A:"}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].reason: Invalid value: "A:": must be letters, digits, '_', ',' or ':', begin with a letter, and not end with ',' or ':'
  - name: "wl-conditions: a reason that has a hyphen"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: Not-ready}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].reason: Invalid value: "Not-ready": must be letters, digits, '_', ',' or ':', begin with a letter, and not end with ',' or ':'
  - name: "wl-conditions: the longest reason and message"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: {$repeat: 1024, text: a}, message: {$repeat: 32768, text: a}}]
    expect: allow
  - name: "wl-conditions: a reason and a message one byte too long"
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, reason: {$repeat: 1025, text: a}, message: {$repeat: 32769, text: a}}]
    expect:
      code: 422
      deny: >-
        status.conditions[0].reason: Too long: may not be more than 1024 bytes;
        status.conditions[0].message: Too long: may not be more than 32768 bytes

  # Admission
  - name: "wl-admission-needed: reserved without one"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
    expect:
      code: 422
      deny: 'status.admission: Required value: the condition QuotaReserved is True'
  - name: "wl-admission-needed: cleared while reserved"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission: null
    expect:
      code: 422
      deny: 'status.admission: Required value: the condition QuotaReserved is True'
  - name: "wl-admission-needed: QuotaReserved is False"
    subResource: status
    old: {}
    object:
      status.conditions: [*released]
    expect: allow
  - name: "wl-admission-needed: it was stored that way"
    subResource: status
    old:
      status.conditions: [*reserved]
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-admission-queue: v1beta2 may omit it"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.clusterQueue: null
    expect: allow
  - name: "wl-admission-queue: a bad name, reserved or not"
    subResource: status
    old: {}
    object:
      status.admission: *admission
      status.admission.clusterQueue: Research
    expect:
      code: 422
      deny: >-
        status.admission.clusterQueue: Invalid value: "Research": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "wl-admission-queue: v1beta1 requires it, and the assignments"
    base: v1beta1Pending
    subResource: status
    old: {}
    object:
      status.admission: {}
    expect:
      code: 422
      deny: >-
        status.admission.clusterQueue: Required value: a v1beta1 admission must have it;
        status.admission.podSetAssignments: Required value: a v1beta1 admission must have it
  - name: "wl-admission-queue: a stored name may stay"
    base: reserved
    subResource: status
    old:
      status.admission.clusterQueue: Research
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-assignment-count: two for two, in any order"
    subResource: status
    old:
      spec.podSets[1]: {name: workers, template: *template}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments: [{name: workers}, {name: main}]
    expect: allow
  - name: "wl-assignment-count: one for two"
    subResource: status
    old:
      spec.podSets[1]: {name: workers, template: *template}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
    expect:
      code: 422
      deny: 'Invalid value: status.admission must have as many podSetAssignments as spec.podSets (2), not 1'
  - name: "wl-assignment-count: none for one"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments: null
    expect:
      code: 422
      deny: 'Invalid value: status.admission must have as many podSetAssignments as spec.podSets (1), not 0'
  - name: "wl-assignment-count: not before quota is reserved"
    subResource: status
    old:
      spec.podSets[1]: {name: workers, template: *template}
    object:
      status.admission: *admission
    expect: allow
  - name: "wl-assignment-count: it is judged as quota is reserved"
    subResource: status
    old:
      status.admission: *admission
      spec.podSets[1]: {name: workers, template: *template}
    object:
      status.conditions: [*reserved]
    expect:
      code: 422
      deny: 'Invalid value: status.admission must have as many podSetAssignments as spec.podSets (2), not 1'
  - name: "wl-assignment-count: a stored mismatch may stay"
    base: reserved
    subResource: status
    old:
      spec.podSets[1]: {name: workers, template: *template}
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-assignment-name: both names default to main"
    subResource: status
    old:
      spec.podSets[0].name: null
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].name: null
    expect: allow
  - name: "wl-assignment-name: an unknown one"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].name: workers
    expect:
      code: 422
      deny: 'status.admission.podSetAssignments[0].name: Not found: "workers"'
  - name: "wl-assignment-name: not before quota is reserved"
    subResource: status
    old: {}
    object:
      status.admission: *admission
      status.admission.podSetAssignments[0].name: workers
    expect: allow
  - name: "wl-usage-multiple: cpu divides in millicores"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage: {cpu: 4m, memory: 1Ki}
    expect: allow
  - name: "wl-usage-multiple: 5m does not divide among 4"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage.cpu: 5m
    expect:
      code: 422
      deny: 'status.admission.podSetAssignments[0].resourceUsage[cpu]: Invalid value: "5m": must divide evenly among 4 pods'
  - name: "wl-usage-multiple: other resources divide in whole units"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage: {nvidia.com/gpu: 2}
    expect:
      code: 422
      deny: 'status.admission.podSetAssignments[0].resourceUsage[nvidia.com/gpu]: Invalid value: "2": must divide evenly among 4 pods'
  - name: "wl-usage-multiple: fractions round up first"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage: {cpu: 3001u, memory: "3.1"}
    expect: allow
  - name: "wl-usage-multiple: a huge usage is clamped to an odd number"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage.memory: "4e30"
    expect:
      code: 422
      deny: 'status.admission.podSetAssignments[0].resourceUsage[memory]: Invalid value: "4e30": must divide evenly among 4 pods'
  - name: "wl-usage-multiple: not for a count of 0"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].count: 0
      status.admission.podSetAssignments[0].resourceUsage.cpu: 5m
    expect: allow
  - name: "wl-usage-multiple: not without a count"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].count: null
      status.admission.podSetAssignments[0].resourceUsage.cpu: 5m
    expect: allow
  - name: "wl-usage-multiple: not before quota is reserved"
    subResource: status
    old: {}
    object:
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage.cpu: 5m
    expect: allow
  - name: "wl-usage-multiple: a usage that is no quantity"
    subResource: status
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.admission.podSetAssignments[0].resourceUsage.cpu: two
    expect:
      code: 422
      deny: 'status.admission.podSetAssignments[0].resourceUsage[cpu]: Invalid value: "two": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'

  # An admission that is set
  - name: "wl-admission-immutable: respelt"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.podSetAssignments[0].resourceUsage.cpu: 2000m
      status.admission.podSetAssignments[0].name: null
    expect: allow
  - name: "wl-admission-immutable: the topology is filled in"
    base: reserved
    subResource: status
    old:
      status.admission.podSetAssignments[0].delayedTopologyRequest: Pending
    object:
      status.admission.podSetAssignments[0].delayedTopologyRequest: Ready
      status.admission.podSetAssignments[0].topologyAssignment:
        levels: [rack]
        slices: [{domainCount: 1, valuesPerLevel: [{universal: r1}], podCounts: {universal: 4}}]
    expect: allow
  - name: "wl-admission-immutable: a v1beta1 domain is replaced"
    base: v1beta1Reserved
    subResource: status
    old:
      status.admission.podSetAssignments[0].topologyAssignment: {levels: [rack], domains: [{values: [r1], count: 4}]}
    object:
      status.admission.podSetAssignments[0].topologyAssignment.domains[0].values: [r2]
    expect: allow
  - name: "wl-admission-immutable: another queue"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.clusterQueue: other
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: another flavor"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.podSetAssignments[0].flavors.cpu: reserved
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: more usage"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.podSetAssignments[0].resourceUsage.cpu: 4
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: a usage of zero appears"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.podSetAssignments[0].resourceUsage.memory: 0
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: a lower count"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admission.podSetAssignments[0].count: 2
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: a count of 0 vanishes"
    base: reserved
    subResource: status
    old:
      status.admission.podSetAssignments[0].count: 0
    object:
      status.admission.podSetAssignments[0].count: null
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'
  - name: "wl-admission-immutable: also without a reservation"
    base: reserved
    subResource: status
    old:
      status.conditions: [*released]
    object:
      status.admission.podSetAssignments[1]: {name: workers}
    expect:
      code: 422
      deny: 'status.admission: Invalid value: may be set or cleared, but only its topology assignments may be edited'

  # Reclaimable pods
  - name: "wl-reclaim-name: a pod set"
    base: reserved
    subResource: status
    old: {}
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect: allow
  - name: "wl-reclaim-name: no pod set"
    base: reserved
    subResource: status
    old: {}
    object:
      status.reclaimablePods: [{name: workers, count: 1}]
    expect:
      code: 422
      deny: 'status.reclaimablePods[workers].name: Unsupported value: "workers": supported values: "main"'
  - name: "wl-reclaim-max: all the pods"
    base: reserved
    subResource: status
    old: {}
    object:
      status.reclaimablePods: [{name: main, count: 4}]
    expect: allow
  - name: "wl-reclaim-max: one more than all the pods"
    base: reserved
    subResource: status
    old: {}
    object:
      status.reclaimablePods: [{name: main, count: 5}]
    expect:
      code: 422
      deny: >-
        status.reclaimablePods[main].count: Invalid value: 5: must be at most the pod set's count, 4
  - name: "wl-reclaim-max: an elastic Workload shrinks below the count"
    base: elastic
    old:
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      spec.podSets[0].count: 2
    expect: allow
  - name: "wl-reclaim-max: a stale count does not block the status"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-reclaim-max: a stale count may not grow"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      status.reclaimablePods: [{name: main, count: 4}]
    expect:
      code: 422
      deny: >-
        status.reclaimablePods[main].count: Invalid value: 4: must be at most the pod set's count, 2
  - name: "wl-reclaim-max: only an elastic Workload may keep a stale count"
    base: reserved
    old:
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      spec.podSets[0].count: 2
    expect:
      code: 422
      deny: >-
        status.reclaimablePods[main].count: Invalid value: 3: must be at most the pod set's count, 2
  - name: "wl-reclaim-decrease: it rises"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 3}]
    expect: allow
  - name: "wl-reclaim-decrease: it stays"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-reclaim-decrease: it falls"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect:
      code: 422
      deny: 'status.reclaimablePods[main].count: Invalid value: 1: cannot fall below 2 while the Workload has quota reserved'
  - name: "wl-reclaim-decrease: it falls as quota is released"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
      status.conditions: [*released]
    expect: allow
  - name: "wl-reclaim-decrease: it falls as quota is reserved"
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      status.reclaimablePods: [{name: main, count: 1}]
    expect: allow
  - name: "wl-reclaim-decrease: it falls for a shrunk pod set"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect: allow
  - name: "wl-reclaim-decrease: elastic is not yet shrunk"
    base: elastic
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect:
      code: 422
      deny: 'status.reclaimablePods[main].count: Invalid value: 1: cannot fall below 2 while the Workload has quota reserved'
  - name: "wl-reclaim-decrease: a smaller pod set is not shrunk unless elastic"
    base: reserved
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect:
      code: 422
      deny: 'status.reclaimablePods[main].count: Invalid value: 1: cannot fall below 2 while the Workload has quota reserved'
  - name: "wl-reclaim-decrease: an assignment without a count has not shrunk"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.admission.podSetAssignments[0].count: null
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: [{name: main, count: 1}]
    expect:
      code: 422
      deny: 'status.reclaimablePods[main].count: Invalid value: 1: cannot fall below 2 while the Workload has quota reserved'
  - name: "wl-reclaim-removed: while reserved"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 0}]
    object:
      status.reclaimablePods: null
    expect:
      code: 422
      deny: 'status.reclaimablePods[main]: Required value: must stay while the Workload has quota reserved'
  - name: "wl-reclaim-removed: as quota is released"
    base: reserved
    subResource: status
    old:
      status.reclaimablePods: [{name: main, count: 2}]
    object:
      status.reclaimablePods: null
      status.conditions: [*released]
    expect: allow
  - name: "wl-reclaim-removed: for a shrunk pod set"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      status.reclaimablePods: [{name: main, count: 3}]
    object:
      status.reclaimablePods: null
    expect: allow
  - name: "wl-reclaim-removed: a shrunk pod set does not excuse its neighbour"
    base: elastic
    subResource: status
    old:
      spec.podSets[0].count: 2
      spec.podSets[1]: {name: workers, template: *template}
      status.admission.podSetAssignments[1]: {name: workers, count: 1}
      status.reclaimablePods: [{name: main, count: 1}, {name: workers, count: 1}]
    object:
      status.reclaimablePods: null
    expect:
      code: 422
      deny: 'status.reclaimablePods[workers]: Required value: must stay while the Workload has quota reserved'

  # Admission checks
  - name: "wl-update-name: a pod set"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main}]}]
    expect: allow
  - name: "wl-update-name: no pod set"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: workers}]}]
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates[0].name: Unsupported value: "workers": supported values: "main"'
  - name: "wl-update-syntax: sound edits pass"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}, annotations: {a: b c}, nodeSelector: {pool: ""}, tolerations: [{operator: Exists}]}]}]
    expect: allow
  - name: "wl-update-syntax: a label"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b c}}]}]
    expect:
      code: 422
      deny: >-
        status.admissionChecks[0].podSetUpdates[0].labels: Invalid value: "b c": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "wl-update-syntax: an annotation"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, annotations: {a b: c}}]}]
    expect:
      code: 422
      deny: >-
        status.admissionChecks[0].podSetUpdates[0].annotations: Invalid value: "a b": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-update-syntax: a node selector"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, nodeSelector: {pool/: a}}]}]
    expect:
      code: 422
      deny: >-
        status.admissionChecks[0].podSetUpdates[0].nodeSelector: Invalid value: "pool/": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-update-syntax: a toleration's key"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, tolerations: [{key: a b}]}]}]
    expect:
      code: 422
      deny: >-
        status.admissionChecks[0].podSetUpdates[0].tolerations[0].key: Invalid value: "a b": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "wl-update-syntax: a toleration's form"
    base: reserved
    subResource: status
    old: {}
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, tolerations: [{key: a, operator: Exists, value: b}]}]}]
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates[0].tolerations: Invalid value: item 0: the operator Exists takes no value'
  - name: "wl-updates-immutable: while Ready"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].labels.a: c
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: the path is the old place"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks: [{<<: *check, name: budget}, *check]
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: an empty value appears in labels"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].labels: {a: ""}
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: an empty value appears in annotations"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].annotations: {a: ""}
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: an empty value appears in nodeSelector"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].nodeSelector: {a: ""}
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: a tolerationSeconds of 0 appears"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, tolerations: [{key: a, effect: NoExecute}]}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].tolerations[0].tolerationSeconds: 0
    expect:
      code: 422
      deny: 'status.admissionChecks[0].podSetUpdates: Invalid value: cannot change while the check is Ready'
  - name: "wl-updates-immutable: empty maps and lists are no change"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks[0].podSetUpdates[0].nodeSelector: {}
      status.admissionChecks[0].podSetUpdates[0].tolerations: []
    expect: allow
  - name: "wl-updates-immutable: as it becomes Ready"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, state: Pending, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main}]}]
    expect: allow
  - name: "wl-updates-immutable: as it ceases to be Ready"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks: [{<<: *check, state: Retry, podSetUpdates: [{name: main}]}]
    expect: allow
  - name: "wl-updates-immutable: another check takes its place"
    base: reserved
    subResource: status
    old:
      status.admissionChecks: [{<<: *check, podSetUpdates: [{name: main, labels: {a: b}}]}]
    object:
      status.admissionChecks: [{<<: *check, name: budget}]
    expect: allow

  # MultiKueue
  - name: "wl-cluster-nominated: one of the old nominees"
    subResource: status
    old:
      status.nominatedClusterNames: [east, west]
    object:
      status.clusterName: west
      status.nominatedClusterNames: null
    expect: allow
  - name: "wl-cluster-nominated: another cluster"
    subResource: status
    old:
      status.nominatedClusterNames: [east, west]
    object:
      status.clusterName: north
      status.nominatedClusterNames: null
    expect:
      code: 422
      deny: 'status.clusterName: Invalid value: "north": must have been in nominatedClusterNames before this update'
  - name: "wl-cluster-nominated: a replacement slice needs no nomination"
    subResource: status
    old:
      metadata.annotations[kueue.x-k8s.io/workload-slice-replacement-for]: team/before
    object:
      status.clusterName: north
    expect: allow
  - name: "wl-cluster-name: kept"
    subResource: status
    old:
      status.clusterName: west
    object:
      status.requeueState.count: 1
    expect: allow
  - name: "wl-cluster-name: cleared, with new nominees"
    subResource: status
    old:
      status.clusterName: west
    object:
      status.clusterName: null
      status.nominatedClusterNames: [east]
    expect: allow
  - name: "wl-cluster-name: changed"
    subResource: status
    old:
      status.clusterName: west
    object:
      status.clusterName: east
    expect:
      code: 422
      deny: 'status: Invalid value: clusterName must stay "west" or be cleared'
  - name: "wl-cluster-name: beside nominees"
    subResource: status
    old:
      status.nominatedClusterNames: [west]
    object:
      status.clusterName: west
    expect:
      code: 422
      deny: 'status: Invalid value: nominatedClusterNames must be empty once clusterName is set'
  - name: "wl-cluster-name: a stored pair may stay"
    subResource: status
    old:
      status.clusterName: west
      status.nominatedClusterNames: [west]
    object:
      status.requeueState.count: 1
    expect: allow

  # Edits to a Workload that has quota
  - name: "wl-podsets-immutable: without a reservation anything may change"
    old: {}
    object:
      spec.podSets[0].template.spec.containers[0].image: "app:2"
      spec.podSets[0].count: 8
      spec.podSets[1]: {name: workers, template: *template}
    expect: allow
  - name: "wl-podsets-immutable: a lower count passes, elastic or not"
    base: reserved
    old: {}
    object:
      spec.podSets[0].count: 3
    expect: allow
  - name: "wl-podsets-immutable: a higher count is refused"
    base: reserved
    old: {}
    object:
      spec.podSets[0].count: 5
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: a higher count is refused even when elastic"
    base: elastic
    old: {}
    object:
      spec.podSets[0].count: 5
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: another image"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.spec.containers[0].image: "app:2"
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: another image, in v1beta1"
    base: v1beta1Reserved
    old: {}
    object:
      spec.podSets[0].template.spec.containers[0].image: "app:2"
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: another request"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.spec.containers[0].resources.requests.cpu: 501m
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: one more pod set"
    base: reserved
    old: {}
    object:
      spec.podSets[1]: {name: workers, template: *template}
    expect:
      code: 422
      deny: >-
        spec.podSets: Invalid value: pod sets cannot be added or removed while the Workload has quota reserved;
        Invalid value: status.admission must have as many podSetAssignments as spec.podSets (2), not 1
  - name: "wl-podsets-immutable: only the second changes"
    base: reserved
    old:
      spec.podSets[1]: {name: workers, template: *template}
      status.admission.podSetAssignments[1]: {name: workers}
    object:
      spec.podSets[1].minCount: 1
    expect:
      code: 422
      deny: 'spec.podSets.1: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: defaults are no change"
    base: reserved
    old:
      spec.podSets[0].name: null
      spec.podSets[0].count: null
      spec.podSets[0].template.spec.containers[0].ports: [{containerPort: 80}]
    object:
      spec.podSets[0].name: main
      spec.podSets[0].count: 1
      spec.podSets[0].template.spec.containers[0].ports[0].protocol: TCP
    expect: allow
  - name: "wl-podsets-immutable: a Go client's spelling is no change"
    base: reserved
    old:
      spec.podSets[0].template.spec.hostNetwork: false
      spec.podSets[0].template.spec.containers[0].args: []
      spec.podSets[0].template.spec.initContainers: [{name: init}]
      spec.podSets[0].template.spec.containers[0].env: [{name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]
    object:
      spec.podSets[0].template.metadata: {creationTimestamp: null}
      spec.podSets[0].template.spec.hostNetwork: null
      spec.podSets[0].template.spec.containers[0].args: null
      spec.podSets[0].template.spec.initContainers[0].resources: {}
      spec.podSets[0].template.spec.containers[0].env[0].valueFrom.resourceFieldRef.divisor: "0"
    expect: allow
  - name: "wl-podsets-immutable: every quantity compares by value"
    base: reserved
    old:
      spec.podSets[0].template.spec:
        containers:
          - &plain
            name: main
            resources: &plainResources {requests: {memory: 1024}, limits: {memory: 1024}}
            env: [{name: A, valueFrom: {resourceFieldRef: &plainField {resource: limits.memory, divisor: 1024}}}]
        initContainers: [*plain]
        ephemeralContainers: [*plain]
        resources: *plainResources
        overhead: {memory: 1024}
        volumes:
          - {name: a, emptyDir: {sizeLimit: 1024}}
          - {name: b, downwardAPI: &plainFiles {items: [{path: a, resourceFieldRef: *plainField}]}}
          - {name: c, projected: {sources: [{downwardAPI: *plainFiles}]}}
          - {name: d, ephemeral: {volumeClaimTemplate: {spec: {resources: *plainResources}}}}
    object:
      spec.podSets[0].template.spec:
        containers:
          - &binary
            name: main
            resources: &binaryResources {requests: {memory: 1Ki}, limits: {memory: 1Ki}}
            env: [{name: A, valueFrom: {resourceFieldRef: &binaryField {resource: limits.memory, divisor: 1Ki}}}]
        initContainers: [*binary]
        ephemeralContainers: [*binary]
        resources: *binaryResources
        overhead: {memory: 1Ki}
        volumes:
          - {name: a, emptyDir: {sizeLimit: 1Ki}}
          - {name: b, downwardAPI: &binaryFiles {items: [{path: a, resourceFieldRef: *binaryField}]}}
          - {name: c, projected: {sources: [{downwardAPI: *binaryFiles}]}}
          - {name: d, ephemeral: {volumeClaimTemplate: {spec: {resources: *binaryResources}}}}
    expect: allow
  - name: "wl-podsets-immutable: text that looks like a quantity compares as text"
    base: reserved
    old:
      spec.podSets[0].template.spec.containers[0].env: [{name: A, value: "1024"}]
    object:
      spec.podSets[0].template.spec.containers[0].env[0].value: 1Ki
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: the order of a list counts"
    base: reserved
    old:
      spec.podSets[0].template.spec.containers[0].args: [a, b]
    object:
      spec.podSets[0].template.spec.containers[0].args: [b, a]
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: an empty node selector value counts"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.spec.nodeSelector: {gpu: ""}
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: an empty label counts"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.metadata.labels: {gpu: ""}
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: runAsUser 0 counts"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.spec.containers[0].securityContext.runAsUser: 0
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: automountServiceAccountToken false counts"
    base: reserved
    old:
      spec.podSets[0].template.spec.automountServiceAccountToken: false
    object:
      spec.podSets[0].template.spec.automountServiceAccountToken: null
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: a plain field that gains a value counts"
    base: reserved
    old: {}
    object:
      spec.podSets[0].template.spec.serviceAccountName: builder
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: an empty topology request counts"
    base: reserved
    old: {}
    object:
      spec.podSets[0].topologyRequest: {}
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: a subGroupCount of 0 counts"
    base: reserved
    old:
      spec.podSets[0].topologyRequest: {}
    object:
      spec.podSets[0].topologyRequest.subGroupCount: 0
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: unconstrained false counts"
    base: reserved
    old:
      spec.podSets[0].topologyRequest: {}
    object:
      spec.podSets[0].topologyRequest.unconstrained: false
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-podsets-immutable: a minCount of 0 counts"
    base: reserved
    old:
      spec.podSets[0].minCount: 0
    object:
      spec.podSets[0].minCount: null
    expect:
      code: 422
      deny: 'spec.podSets.0: Invalid value: the only change allowed while the Workload has quota reserved is a lower count'
  - name: "wl-queue-immutable: before quota is reserved"
    old: {}
    object:
      spec.queueName: other
    expect: allow
  - name: "wl-queue-immutable: after quota is released"
    base: reserved
    old:
      status.conditions: [*released]
    object:
      spec.queueName: other
    expect: allow
  - name: "wl-queue-immutable: changed"
    base: reserved
    old: {}
    object:
      spec.queueName: other
    expect:
      code: 422
      deny: 'Invalid value: spec.queueName cannot change while the Workload has quota reserved'
  - name: "wl-queue-immutable: removed"
    base: reserved
    old: {}
    object:
      spec.queueName: null
    expect:
      code: 422
      deny: 'Invalid value: spec.queueName cannot change while the Workload has quota reserved'
  - name: "wl-queue-immutable: added back"
    base: reserved
    old:
      spec.queueName: null
    object:
      spec.queueName: other
    expect:
      code: 422
      deny: 'Invalid value: spec.queueName cannot change while the Workload has quota reserved'
  - name: "wl-queue-immutable: in the update that releases quota"
    base: reserved
    offlineOnly: a status update cannot change the spec
    old: {}
    object:
      spec.queueName: other
      status.conditions: [*released]
    expect: allow
  - name: "wl-queue-immutable: in the update that reserves quota"
    offlineOnly: a status update cannot change the spec
    old: {}
    object:
      status.conditions: [*reserved]
      status.admission: *admission
      spec.queueName: other
    expect: allow
  - name: "wl-priority-class-immutable: before quota is reserved"
    old:
      spec.priority: 10
      spec.priorityClassRef: *podClass
    object:
      spec.priority: 10
      spec.priorityClassRef: *workloadClass
    expect: allow
  - name: "wl-priority-class-immutable: the priority may change"
    base: reserved
    old:
      spec.priority: 10
      spec.priorityClassRef: *podClass
    object:
      spec.priority: 20
    expect: allow
  - name: "wl-priority-class-immutable: a WorkloadPriorityClass's name may change"
    base: reserved
    old:
      spec.priority: 10
      spec.priorityClassRef: *workloadClass
    object:
      spec.priorityClassRef.name: low
    expect: allow
  - name: "wl-priority-class-immutable: a PriorityClass's name may not change"
    base: reserved
    old:
      spec.priority: 10
      spec.priorityClassRef: *podClass
    object:
      spec.priorityClassRef.name: low
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassRef cannot name another PriorityClass while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: another kind"
    base: reserved
    old:
      spec.priority: 10
      spec.priorityClassRef: *podClass
    object:
      spec.priorityClassRef: *workloadClass
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassRef cannot change its group or kind while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: added"
    base: reserved
    old: {}
    object:
      spec.priority: 10
      spec.priorityClassRef: *podClass
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassRef cannot be added or removed while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: removed"
    base: reserved
    old:
      spec.priority: 10
      spec.priorityClassRef: *workloadClass
    object:
      spec.priorityClassRef: null
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassRef cannot be added or removed while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: a v1beta1 workload class is renamed"
    base: v1beta1Reserved
    old:
      spec.priority: 10
      spec.priorityClassName: high
      spec.priorityClassSource: kueue.x-k8s.io/workloadpriorityclass
    object:
      spec.priorityClassName: low
    expect: allow
  - name: "wl-priority-class-immutable: a v1beta1 pod class is renamed"
    base: v1beta1Reserved
    old:
      spec.priority: 10
      spec.priorityClassName: high
      spec.priorityClassSource: scheduling.k8s.io/priorityclass
    object:
      spec.priorityClassName: low
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassName cannot change while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: a v1beta1 pod class is kept"
    base: v1beta1Reserved
    old:
      spec.priority: 10
      spec.priorityClassName: high
      spec.priorityClassSource: scheduling.k8s.io/priorityclass
    object:
      spec.priority: 20
    expect: allow
  - name: "wl-priority-class-immutable: a v1beta1 name is removed"
    base: v1beta1Reserved
    old:
      spec.priority: 10
      spec.priorityClassName: high
      spec.priorityClassSource: scheduling.k8s.io/priorityclass
    object:
      spec.priorityClassName: null
    expect: allow
  - name: "wl-priority-class-immutable: a v1beta1 name is added"
    base: v1beta1Reserved
    old: {}
    object:
      spec.priority: 10
      spec.priorityClassName: high
    expect: allow
  - name: "wl-priority-class-immutable: a v1beta1 source changes"
    base: v1beta1Reserved
    old:
      spec.priority: 10
      spec.priorityClassName: high
      spec.priorityClassSource: scheduling.k8s.io/priorityclass
    object:
      spec.priorityClassSource: kueue.x-k8s.io/workloadpriorityclass
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassSource cannot change while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: an absent v1beta1 source is set"
    base: v1beta1Reserved
    old: {}
    object:
      spec.priorityClassSource: kueue.x-k8s.io/workloadpriorityclass
    expect:
      code: 422
      deny: 'Invalid value: spec.priorityClassSource cannot change while the Workload has quota reserved'
  - name: "wl-priority-class-immutable: an absent v1beta1 source is the empty one"
    base: v1beta1Reserved
    old: {}
    object:
      spec.priorityClassSource: ""
    expect: allow
  - name: "wl-max-exec-immutable: reserved is not admitted"
    base: reserved
    old: {}
    object:
      spec.maximumExecutionTimeSeconds: 60
    expect: allow
  - name: "wl-max-exec-immutable: kept"
    base: reserved
    old:
      status.conditions[1]: *admitted
      spec.maximumExecutionTimeSeconds: 60
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "wl-max-exec-immutable: changed"
    base: reserved
    old:
      status.conditions[1]: *admitted
      spec.maximumExecutionTimeSeconds: 60
    object:
      spec.maximumExecutionTimeSeconds: 90
    expect:
      code: 422
      deny: 'Invalid value: spec.maximumExecutionTimeSeconds cannot change while the Workload is admitted'
  - name: "wl-max-exec-immutable: added"
    base: reserved
    old:
      status.conditions[1]: *admitted
    object:
      spec.maximumExecutionTimeSeconds: 60
    expect:
      code: 422
      deny: 'Invalid value: spec.maximumExecutionTimeSeconds cannot change while the Workload is admitted'
  - name: "wl-max-exec-immutable: removed"
    base: reserved
    old:
      status.conditions[1]: *admitted
      spec.maximumExecutionTimeSeconds: 60
    object:
      spec.maximumExecutionTimeSeconds: null
    expect:
      code: 422
      deny: 'Invalid value: spec.maximumExecutionTimeSeconds cannot change while the Workload is admitted'
  - name: "wl-max-exec-immutable: in the update that admits"
    base: reserved
    offlineOnly: a status update cannot change the spec
    old: {}
    object:
      status.conditions[1]: *admitted
      spec.maximumExecutionTimeSeconds: 60
    expect: allow
  - name: "wl-max-exec-immutable: in the update that evicts"
    base: reserved
    offlineOnly: a status update cannot change the spec
    old:
      status.conditions[1]: *admitted
    object:
      status.conditions[1].status: "False"
      spec.maximumExecutionTimeSeconds: 60
    expect: allow

  # Other requests
  - name: annotations that Kueue no longer reads may hold anything
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: Not a name
      metadata.annotations[kueue.x-k8s.io/original-node-selectors]: "{"
    expect: allow
  - name: a DELETE passes
    operation: DELETE
    object:
      spec.queueName: Default
    expect: allow
  - name: a LocalQueue passes
    base: localQueue
    expect: allow
  - name: another group's Workload passes
    object:
      apiVersion: example.com/v1
      spec.queueName: Default
    expect: allow
  - name: another subresource passes
    subResource: scale
    offlineOnly: a Workload has no scale subresource
    old: {}
    object:
      spec.queueName: Default
    expect: allow
  - name: podSets that are no list are malformed
    object:
      spec.podSets: main
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.podSets must be a list'
  - name: a count past 32 bits is malformed
    object:
      spec.podSets[0].count: 2147483648
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.podSets[0].count must be a 32-bit integer'
  - name: a status of true without quotes is malformed
    subResource: status
    old: {}
    object:
      status.conditions: [{<<: *condition, type: Ready, status: true}]
    expect:
      code: 400
      deny: 'malformed request: request.object.status.conditions[0].status must be a string'
  - name: a misspelt setting is refused
    settings: {strcit: true}
    expect:
      invalidSettings: 'strcit: unknown key; this policy has no settings'
