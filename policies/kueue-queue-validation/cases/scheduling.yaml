# A ClusterQueue's selector, scheduling and admission checks.
anchors:
  - &cpu {name: cpu, nominalQuota: 8}
  - &memory {name: memory, nominalQuota: 32Gi}
objects:
  queue:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec: &spec
      resourceGroups:
        - coveredResources: [cpu, memory]
          flavors: [{name: spot, resources: [*cpu, *memory]}]
  v1beta1Queue:
    apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    metadata: {name: research}
    spec: *spec
cases:
  # ClusterQueue: namespace selector
  - name: "cq-selector-labels: a prefixed key and an empty value pass"
    object:
      spec.namespaceSelector.matchLabels: {example.com/team: ""}
    expect: allow
  - name: "cq-selector-labels: a bad key and a bad value"
    object:
      spec.namespaceSelector.matchLabels: {team: a/b, -x: a}
    expect:
      code: 422
      deny: >-
        spec.namespaceSelector.matchLabels: Invalid value: "-x": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/';
        spec.namespaceSelector.matchLabels: Invalid value: "a/b": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "cq-selector-expression: In and NotIn pass"
    object:
      spec.namespaceSelector.matchExpressions: [{key: team, operator: In, values: [a, ""]}, {key: tier, operator: NotIn, values: [b]}]
    expect: allow
  - name: "cq-selector-expression: a bad key"
    object:
      spec.namespaceSelector.matchExpressions: [{key: a/b/c, operator: Exists}]
    expect:
      code: 422
      deny: >-
        spec.namespaceSelector.matchExpressions[0].key: Invalid value: "a/b/c": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "cq-selector-expression: an unknown operator"
    object:
      spec.namespaceSelector.matchExpressions: [{key: a, operator: Exists}, {key: b, operator: Gt, values: ["1"]}]
    expect:
      code: 422
      deny: 'spec.namespaceSelector.matchExpressions[1].operator: Invalid value: "Gt": must be In, NotIn, Exists or DoesNotExist'
  - name: "cq-selector-expression: a bad value"
    object:
      spec.namespaceSelector.matchExpressions: [{key: team, operator: In, values: [a, b c]}]
    expect:
      code: 422
      deny: >-
        spec.namespaceSelector.matchExpressions[0].values[1]: Invalid value: "b c": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "cq-selector-values: Exists and DoesNotExist have none"
    object:
      spec.namespaceSelector.matchExpressions: [{key: a, operator: Exists, values: []}, {key: b, operator: DoesNotExist}]
    expect: allow
  - name: "cq-selector-values: In and NotIn need one"
    object:
      spec.namespaceSelector.matchExpressions: [{key: a, operator: In, values: []}, {key: b, operator: NotIn}]
    expect:
      code: 422
      deny: >-
        spec.namespaceSelector.matchExpressions[0].values: Required value: In and NotIn need a value;
        spec.namespaceSelector.matchExpressions[1].values: Required value: In and NotIn need a value
  - name: "cq-selector-values: Exists and DoesNotExist take none"
    object:
      spec.namespaceSelector.matchExpressions: [{key: a, operator: Exists, values: [x]}, {key: b, operator: DoesNotExist, values: [x]}]
    expect:
      code: 422
      deny: >-
        spec.namespaceSelector.matchExpressions[0].values: Forbidden: Exists and DoesNotExist take no values;
        spec.namespaceSelector.matchExpressions[1].values: Forbidden: Exists and DoesNotExist take no values

  # ClusterQueue: scheduling
  - name: "cq-preemption-borrow: with reclaiming"
    object:
      spec.preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}
    expect: allow
  - name: "cq-preemption-borrow: a queue older than borrowWithinCohort"
    old:
      spec.preemption: {reclaimWithinCohort: Never, withinClusterQueue: Never}
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-preemption-borrow: an absent policy is Never"
    object:
      spec.preemption: {reclaimWithinCohort: Never, borrowWithinCohort: {maxPriorityThreshold: 5}}
    expect: allow
  - name: "cq-preemption-borrow: without reclaiming"
    object:
      spec.preemption: {reclaimWithinCohort: Never, borrowWithinCohort: {policy: LowerPriority}}
    expect:
      code: 422
      deny: 'spec.preemption: Invalid value: borrowWithinCohort.policy must be Never while reclaimWithinCohort is Never, its default'
  - name: "cq-preemption-borrow: an absent reclaimWithinCohort is Never"
    object:
      spec.preemption.borrowWithinCohort.policy: LowerPriority
    expect:
      code: 422
      deny: 'spec.preemption: Invalid value: borrowWithinCohort.policy must be Never while reclaimWithinCohort is Never, its default'
  - name: "cq-fungibility-preference: both try the next flavor"
    object:
      spec.flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor, preference: PreemptionOverBorrowing}
    expect: allow
  - name: "cq-fungibility-preference: whenCanPreempt tries the next flavor by default"
    object:
      spec.flavorFungibility: {whenCanBorrow: TryNextFlavor, preference: BorrowingOverPreemption}
    expect: allow
  - name: "cq-fungibility-preference: whenCanBorrow may stop by default"
    object:
      spec.flavorFungibility.preference: BorrowingOverPreemption
    expect:
      code: 422
      deny: 'spec.flavorFungibility.preference: Invalid value: "BorrowingOverPreemption": may be set only if whenCanBorrow and whenCanPreempt are TryNextFlavor'
  - name: "cq-fungibility-preference: whenCanPreempt may stop"
    object:
      spec.flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: MayStopSearch, preference: BorrowingOverPreemption}
    expect:
      code: 422
      deny: 'spec.flavorFungibility.preference: Invalid value: "BorrowingOverPreemption": may be set only if whenCanBorrow and whenCanPreempt are TryNextFlavor'
  - name: "cq-weight: zero passes"
    object:
      spec.fairSharing.weight: 0
    expect: allow
  - name: "cq-weight: 2n passes"
    object:
      spec.fairSharing.weight: 2n
    expect: allow
  - name: "cq-weight: 1.1n rounds up to 2n"
    object:
      spec.fairSharing.weight: 1.1n
    expect: allow
  - name: "cq-weight: it may be absent"
    object:
      spec.fairSharing: {}
    expect: allow
  - name: "cq-weight: 1n does not pass"
    object:
      spec.fairSharing.weight: 1n
    expect:
      code: 422
      deny: 'spec.fairSharing: Invalid value: "1n": the weight must be 0, or more than 1n'
  - name: "cq-weight: less than 1n is refused"
    object:
      spec.fairSharing.weight: "1e-12"
    expect:
      code: 422
      deny: 'spec.fairSharing: Invalid value: "1e-12": the weight must be 0, or more than 1n'
  - name: "cq-weight: a negative weight is refused"
    object:
      spec.fairSharing.weight: -1n
    expect:
      code: 422
      deny: 'spec.fairSharing: Invalid value: "-1n": the weight must be 0, or more than 1n'
  - name: "cq-weight: a word is refused"
    object:
      spec.fairSharing.weight: heavy
    expect:
      code: 422
      deny: 'spec.fairSharing.weight: Invalid value: "heavy": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'
  - name: "cq-concurrent-immutable: it may be set at creation"
    object:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    expect: allow
  - name: "cq-concurrent-immutable: it may be kept"
    old:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-concurrent-immutable: added"
    old: {}
    object:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    expect:
      code: 422
      deny: 'spec.concurrentAdmissionPolicy: Invalid value: cannot be added, changed or removed after creation'
  - name: "cq-concurrent-immutable: changed"
    old:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    object:
      spec.concurrentAdmissionPolicy.migration.mode: RetainFirstAdmission
    expect:
      code: 422
      deny: 'spec.concurrentAdmissionPolicy: Invalid value: cannot be added, changed or removed after creation'
  - name: "cq-concurrent-immutable: removed"
    old:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    object:
      spec.concurrentAdmissionPolicy: null
    expect:
      code: 422
      deny: 'spec.concurrentAdmissionPolicy: Invalid value: cannot be added, changed or removed after creation'
  - name: "cq-concurrent-immutable: v1beta1 has no such field"
    base: v1beta1Queue
    old: {}
    object:
      spec.concurrentAdmissionPolicy.migration.mode: TryPreferredFlavors
    expect: allow
  - name: "cq-enums: the defaults pass"
    object:
      spec.queueingStrategy: BestEffortFIFO
      spec.stopPolicy: None
      spec.preemption: {reclaimWithinCohort: Never, withinClusterQueue: Never, borrowWithinCohort: {policy: Never}}
      spec.flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
      spec.admissionScope.admissionMode: NoAdmissionFairSharing
    expect: allow
  - name: "cq-enums: a second value of each passes"
    object:
      spec.queueingStrategy: StrictFIFO
      spec.stopPolicy: Hold
      spec.preemption: {reclaimWithinCohort: LowerPriority, withinClusterQueue: LowerPriority, borrowWithinCohort: {policy: LowerPriority}}
      spec.flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: MayStopSearch}
      spec.admissionScope.admissionMode: UsageBasedAdmissionFairSharing
    expect: allow
  - name: "cq-enums: each third value passes"
    object:
      spec.stopPolicy: HoldAndDrain
      spec.preemption: {reclaimWithinCohort: Any, withinClusterQueue: LowerOrNewerEqualPriority}
    expect: allow
  - name: "cq-enums: queueingStrategy"
    object:
      spec.queueingStrategy: LIFO
    expect:
      code: 422
      deny: 'spec.queueingStrategy: Unsupported value: "LIFO": supported values: "StrictFIFO", "BestEffortFIFO"'
  - name: "cq-enums: an empty stopPolicy"
    object:
      spec.stopPolicy: ""
    expect:
      code: 422
      deny: 'spec.stopPolicy: Unsupported value: "": supported values: "None", "Hold", "HoldAndDrain"'
  - name: "cq-enums: preemption"
    object:
      spec.preemption: {reclaimWithinCohort: LowerOrNewerEqualPriority, withinClusterQueue: Any, borrowWithinCohort: {policy: Any}}
    expect:
      code: 422
      deny: >-
        spec.preemption.reclaimWithinCohort: Unsupported value: "LowerOrNewerEqualPriority": supported values: "Never", "LowerPriority", "Any";
        spec.preemption.borrowWithinCohort.policy: Unsupported value: "Any": supported values: "Never", "LowerPriority";
        spec.preemption.withinClusterQueue: Unsupported value: "Any": supported values: "Never", "LowerPriority", "LowerOrNewerEqualPriority"
  - name: "cq-enums: preference"
    object:
      spec.flavorFungibility: {whenCanBorrow: TryNextFlavor, preference: Borrowing}
    expect:
      code: 422
      deny: 'spec.flavorFungibility.preference: Unsupported value: "Borrowing": supported values: "BorrowingOverPreemption", "PreemptionOverBorrowing"'
  - name: "cq-enums: admissionMode"
    object:
      spec.admissionScope.admissionMode: Fair
    expect:
      code: 422
      deny: 'spec.admissionScope.admissionMode: Unsupported value: "Fair": supported values: "UsageBasedAdmissionFairSharing", "NoAdmissionFairSharing"'
  - name: "cq-enums: v1beta1 takes any admissionMode"
    base: v1beta1Queue
    object:
      spec.admissionScope.admissionMode: Fair
    expect: allow
  - name: "cq-enums: v1beta1 has Borrow and Preempt"
    base: v1beta1Queue
    object:
      spec.flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}
    expect: allow
  - name: "cq-enums: Borrow and Preempt each belong to one field"
    base: v1beta1Queue
    object:
      spec.flavorFungibility: {whenCanBorrow: Preempt, whenCanPreempt: Borrow}
    expect:
      code: 422
      deny: >-
        spec.flavorFungibility.whenCanBorrow: Unsupported value: "Preempt": supported values: "MayStopSearch", "TryNextFlavor", "Borrow";
        spec.flavorFungibility.whenCanPreempt: Unsupported value: "Borrow": supported values: "MayStopSearch", "TryNextFlavor", "Preempt"
  - name: "cq-enums: v1beta2 has neither Borrow nor Preempt"
    object:
      spec.flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}
    expect:
      code: 422
      deny: >-
        spec.flavorFungibility.whenCanBorrow: Unsupported value: "Borrow": supported values: "MayStopSearch", "TryNextFlavor";
        spec.flavorFungibility.whenCanPreempt: Unsupported value: "Preempt": supported values: "MayStopSearch", "TryNextFlavor"
  - name: "cq-enums: a stored value may stay"
    old:
      spec.queueingStrategy: LIFO
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: queueingStrategy may change
    old:
      spec.queueingStrategy: BestEffortFIFO
    object:
      spec.queueingStrategy: StrictFIFO
    expect: allow

  # ClusterQueue: admission checks
  - name: "cq-check-flavors: a flavor of the queue, or all of them"
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot]}, {name: budget}]
    expect: allow
  - name: "cq-check-flavors: an unknown flavor"
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "spot"'
  - name: "cq-check-flavors: a queue with no flavor"
    object:
      spec.resourceGroups: null
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot]}]
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[0]: Unsupported value: "spot": supported values: none'
  - name: "cq-check-flavors: a stored check may stay, in any order"
    old:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: budget}, {name: capacity, onFlavors: [gone, spot]}]
    expect: allow
  - name: "cq-check-flavors: a stored check is judged when the queue's flavors change"
    old:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    object:
      spec.resourceGroups[1]: {coveredResources: [pods], flavors: [{name: any, resources: [{name: pods, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "any", "spot"'
  - name: "cq-check-flavors: a stored check is judged when its own flavors change"
    old:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    object:
      spec.admissionChecksStrategy.admissionChecks[0].onFlavors: [gone]
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[0]: Unsupported value: "gone": supported values: "spot"'
  - name: "cq-check-flavors: a stored check is judged when it is renamed"
    old:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    object:
      spec.admissionChecksStrategy.admissionChecks[0].name: budget
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "spot"'
  - name: "cq-check-flavors: an unknown flavor in v1beta1"
    base: v1beta1Queue
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "spot"'
  - name: "cq-check-flavors: v1beta1 admissionChecks replace the strategy"
    base: v1beta1Queue
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
      spec.admissionChecks: [budget]
    expect: allow
  - name: "cq-check-flavors: the strategy is judged when v1beta1 admissionChecks are removed"
    base: v1beta1Queue
    old:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
      spec.admissionChecks: [budget]
    object:
      spec.admissionChecks: null
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "spot"'
  - name: "cq-check-flavors: admissionChecks replace nothing in v1beta2"
    object:
      spec.admissionChecksStrategy.admissionChecks: [{name: capacity, onFlavors: [spot, gone]}]
      spec.admissionChecks: [budget]
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors[1]: Unsupported value: "gone": supported values: "spot"'
