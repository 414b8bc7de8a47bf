# Reclaimable pods, admission checks and MultiKueue.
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
  - &admission
    clusterQueue: research
    podSetAssignments: [{name: main, count: 4, flavors: {cpu: spot}, resourceUsage: {cpu: "2"}}]
  - &check {name: capacity, state: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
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
cases:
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
