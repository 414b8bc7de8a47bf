# What may change in a Workload that has quota.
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
  v1beta1Reserved: {<<: *reservedWorkload, apiVersion: kueue.x-k8s.io/v1beta1}
cases:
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
