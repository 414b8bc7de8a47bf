# Conditions, and the admission that they go with.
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
objects:
  pending: &pending
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata: {name: train, namespace: team}
    spec: *spec
  reserved: &reservedWorkload
    <<: *pending
    status: {conditions: [*reserved], admission: *admission}
  v1beta1Pending: {<<: *pending, apiVersion: kueue.x-k8s.io/v1beta1}
  v1beta1Reserved: {<<: *reservedWorkload, apiVersion: kueue.x-k8s.io/v1beta1}
cases:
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
