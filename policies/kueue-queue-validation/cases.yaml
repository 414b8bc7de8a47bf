anchors:
  - &cpu {name: cpu, nominalQuota: 8}
  - &memory {name: memory, nominalQuota: 32Gi}
  - &quotas57 {$repeat: 57, item: {name: "r{i}", nominalQuota: 1}}
  - &quotas64 {$repeat: 64, item: {name: "r{i}", nominalQuota: 1}}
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
  localQueue:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: {name: default, namespace: team}
    spec: {clusterQueue: research}
  flavor:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    metadata: {name: spot}
  topologyFlavor:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    metadata: {name: racks}
    spec:
      topologyName: racks
      nodeLabels: {pool: gpu}
      tolerations: [{key: gpu, operator: Exists}]
cases:
  # ClusterQueue: names and layout
  - name: a minimal ClusterQueue passes
    expect: allow
  - name: a minimal v1beta1 ClusterQueue passes
    base: v1beta1Queue
    expect: allow
  - name: a ClusterQueue with no spec passes
    object:
      spec: null
    expect: allow
  - name: "cq-cohort-name: 253 bytes pass"
    object:
      spec.cohortName: {$repeat: 253, text: a}
    expect: allow
  - name: "cq-cohort-name: 254 bytes are refused"
    object:
      spec.cohortName: {$repeat: 254, text: a}
    expect:
      code: 422
      deny: >-
        spec.cohortName: Invalid value: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa...": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "cq-cohort-name: capitals are refused"
    object:
      spec.cohortName: Lab
    expect:
      code: 422
      deny: >-
        spec.cohortName: Invalid value: "Lab": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "cq-cohort-name: an empty name is no cohort"
    object:
      spec.cohortName: ""
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    expect:
      code: 422
      deny: >-
        spec.cohortName: Invalid value: "": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.';
        spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "1": may be set only together with spec.cohortName
  - name: "cq-cohort-name: v1beta1 calls it cohort"
    base: v1beta1Queue
    object:
      spec.cohort: Lab
    expect:
      code: 422
      deny: >-
        spec.cohort: Invalid value: "Lab": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "cq-cohort-name: a stored name may stay"
    old:
      spec.cohortName: Lab
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-cohort-name: a stored bad name may not become another"
    old:
      spec.cohortName: Lab
    object:
      spec.cohortName: LAB
    expect:
      code: 422
      deny: >-
        spec.cohortName: Invalid value: "LAB": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "cq-resource-name: a prefixed name passes"
    object:
      spec.resourceGroups[1]: {coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 1}]}]}
    expect: allow
  - name: "cq-resource-name: a space is refused"
    object:
      spec.resourceGroups[1]: {coveredResources: [a gpu], flavors: [{name: a100, resources: [{name: a gpu, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[1].coveredResources[0]: Invalid value: "a gpu": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "cq-resource-name: a webhook's rule holds for a stored value too"
    old:
      spec.resourceGroups[1]: {coveredResources: [a gpu], flavors: [{name: a100, resources: [{name: a gpu, nominalQuota: 1}]}]}
    object:
      metadata.labels.edited: "yes"
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[1].coveredResources[0]: Invalid value: "a gpu": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "cq-resource-unique: a second group has its own resources"
    object:
      spec.resourceGroups[1]: {coveredResources: [pods], flavors: [{name: any, resources: [{name: pods, nominalQuota: 1}]}]}
    expect: allow
  - name: "cq-resource-unique: repeated in a later group"
    object:
      spec.resourceGroups[1]: {coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: 'spec.resourceGroups[1].coveredResources[0]: Duplicate value: "cpu"'
  - name: "cq-resource-unique: repeated in one group"
    object:
      spec.resourceGroups[0].coveredResources: [cpu, cpu]
      spec.resourceGroups[0].flavors[0].resources: [*cpu, *cpu]
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].coveredResources[1]: Duplicate value: "cpu"'
  - name: "cq-flavor-name: dots pass"
    object:
      spec.resourceGroups[0].flavors[0].name: spot.eu-1
    expect: allow
  - name: "cq-flavor-name: an underscore is refused"
    object:
      spec.resourceGroups[0].flavors[0].name: spot_1
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[0].flavors[0].name: Invalid value: "spot_1": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "cq-flavor-name: a stored name may stay, and move"
    old:
      spec.resourceGroups[0].flavors[0].name: spot_1
    object:
      spec.resourceGroups[0].flavors: [{name: first, resources: [*cpu, *memory]}, {name: spot_1, resources: [*cpu, *memory]}]
    expect: allow
  - name: "cq-flavor-unique: two flavors pass"
    object:
      spec.resourceGroups[0].flavors[1]: {name: reserved, resources: [*cpu, *memory]}
    expect: allow
  - name: "cq-flavor-unique: repeated in one group"
    object:
      spec.resourceGroups[0].flavors[1]: {name: spot, resources: [*cpu, *memory]}
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[1].name: Duplicate value: "spot"'
  - name: "cq-flavor-unique: repeated in a later group"
    object:
      spec.resourceGroups[1]: {coveredResources: [pods], flavors: [{name: spot, resources: [{name: pods, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: 'spec.resourceGroups[1].flavors[0].name: Duplicate value: "spot"'
  - name: "cq-resource-count: both lists grow together"
    old: {}
    object:
      spec.resourceGroups[0].coveredResources[2]: pods
      spec.resourceGroups[0].flavors[0].resources[2]: {name: pods, nominalQuota: 1}
    expect: allow
  - name: "cq-resource-count: too few"
    object:
      spec.resourceGroups[0].flavors[0].resources: [*cpu]
    expect:
      code: 422
      deny: 'spec.resourceGroups[0]: Invalid value: flavor "spot" must have as many resources as coveredResources (2), not 1'
  - name: "cq-resource-count: too many, and the extra one is not read"
    object:
      spec.resourceGroups[0].flavors[0].resources[2]: {name: pods, nominalQuota: -1}
    expect:
      code: 422
      deny: 'spec.resourceGroups[0]: Invalid value: flavor "spot" must have as many resources as coveredResources (2), not 3'
  - name: "cq-resource-count: an update covers one more"
    old: {}
    object:
      spec.resourceGroups[0].coveredResources[2]: pods
    expect:
      code: 422
      deny: 'spec.resourceGroups[0]: Invalid value: flavor "spot" must have as many resources as coveredResources (3), not 2'
  - name: "cq-resource-count: an update drops a quota"
    old: {}
    object:
      spec.resourceGroups[0].flavors[0].resources: [*cpu]
    expect:
      code: 422
      deny: 'spec.resourceGroups[0]: Invalid value: flavor "spot" must have as many resources as coveredResources (2), not 1'
  - name: "cq-resource-count: a stored mismatch may stay"
    old:
      spec.resourceGroups[0].flavors[0].resources: [*cpu]
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-resource-order: any order that both lists share"
    object:
      spec.resourceGroups[0].coveredResources: [memory, cpu]
      spec.resourceGroups[0].flavors[0].resources: [*memory, *cpu]
    expect: allow
  - name: "cq-resource-order: swapped"
    object:
      spec.resourceGroups[0].flavors[0].resources: [*memory, *cpu]
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[0].flavors[0].resources[0].name: Invalid value: "memory": must be "cpu", to follow the order of coveredResources;
        spec.resourceGroups[0].flavors[0].resources[1].name: Invalid value: "cpu": must be "memory", to follow the order of coveredResources

  # ClusterQueue: quotas
  - name: "cq-quota-negative: zero passes"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0]: {name: cpu, nominalQuota: "-0", borrowingLimit: 0, lendingLimit: 0m}
    expect: allow
  - name: "cq-quota-negative: nominalQuota"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: -1n
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "-1n": must not be negative'
  - name: "cq-quota-negative: borrowingLimit"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: -1
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: Invalid value: "-1": must not be negative'
  - name: "cq-quota-negative: lendingLimit"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: -1Ki
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "-1Ki": must not be negative'
  - name: "cq-limit-needs-cohort: with a cohort"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 100
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    expect: allow
  - name: "cq-limit-needs-cohort: with a v1beta1 cohort"
    base: v1beta1Queue
    object:
      spec.cohort: lab
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 1
    expect: allow
  - name: "cq-limit-needs-cohort: even a borrowingLimit of 0"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 0
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: Invalid value: "0": may be set only together with spec.cohortName'
  - name: "cq-limit-needs-cohort: lendingLimit"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "1": may be set only together with spec.cohortName'
  - name: "cq-limit-needs-cohort: cohort means nothing in v1beta2"
    object:
      spec.cohort: lab
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 1
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: Invalid value: "1": may be set only together with spec.cohortName'
  - name: "cq-limit-needs-cohort: cohortName means nothing in v1beta1"
    base: v1beta1Queue
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 1
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: Invalid value: "1": may be set only together with spec.cohort'
  - name: "cq-lending-max: all of the quota, spelt another way"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 8000m
    expect: allow
  - name: "cq-lending-max: a billionth more"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: "8.000000001"
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "8.000000001": must be at most nominalQuota'
  - name: "cq-lending-max: one more, where floats see no difference"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: 9007199254740992
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 9007199254740993
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "9007199254740993": must be at most nominalQuota'
  - name: "cq-lending-max: an absent quota is zero"
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0]: {name: cpu, lendingLimit: 1}
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "1": must be at most nominalQuota'
  - name: a quota with an unknown suffix is the only error
    object:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: 8GB
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "8GB": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'
  - name: a quota that is a list is refused
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: [8]
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: must be a quantity, such as 2, 500m, 1.5Gi or 1e3'
  - name: a fraction outside quotes is refused
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: 0.5
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: 0.5: a fraction must be written in quotes'
  - name: a fraction in quotes passes
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: "0.5"
    expect: allow
  - name: an exponent of 1000 passes
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: "1e1000"
    expect: allow
  - name: a quantity of 1000 characters passes
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: {$repeat: 1000, text: "1"}
    expect: allow
  - name: an exponent needs a digit
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: "1e"
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "1e": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'
  - name: a huge exponent is refused
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: "1e999999999"
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "1e999999999": must have at most 1000 characters and an exponent from -1000 to 1000'
  - name: stored quotas that cannot be read may stay
    old:
      spec.cohortName: lab
      spec.resourceGroups[0].flavors[0].resources[0]: {name: cpu, nominalQuota: "1e1001", borrowingLimit: [8], lendingLimit: 0.5}
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: an update may not bring an unreadable quota
    old: {}
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: lots
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "lots": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'

  # ClusterQueue: sizes
  - name: "cq-total-flavors: 256 pass, at 64 to a group"
    object:
      spec.resourceGroups: &flavors256
        - {coveredResources: [a], flavors: {$repeat: 64, item: {name: "a{i}", resources: [{name: a, nominalQuota: 1}]}}}
        - {coveredResources: [b], flavors: {$repeat: 64, item: {name: "b{i}", resources: [{name: b, nominalQuota: 1}]}}}
        - {coveredResources: [c], flavors: {$repeat: 64, item: {name: "c{i}", resources: [{name: c, nominalQuota: 1}]}}}
        - {coveredResources: [d], flavors: {$repeat: 64, item: {name: "d{i}", resources: [{name: d, nominalQuota: 1}]}}}
    expect: allow
  - name: "cq-total-flavors: 257 are refused"
    object:
      spec.resourceGroups: *flavors256
      spec.resourceGroups[4]: {coveredResources: [e], flavors: [{name: e, resources: [{name: e, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: 'spec.resourceGroups: Invalid value: 257: must have at most 256 flavors over all groups'
  - name: "cq-total-resources: 256 pass, at 64 to a group"
    object:
      spec.resourceGroups: &resources256
        - {coveredResources: {$repeat: 64, item: "a{i}"}, flavors: [{name: a, resources: {$repeat: 64, item: {name: "a{i}", nominalQuota: 1}}}]}
        - {coveredResources: {$repeat: 64, item: "b{i}"}, flavors: [{name: b, resources: {$repeat: 64, item: {name: "b{i}", nominalQuota: 1}}}]}
        - {coveredResources: {$repeat: 64, item: "c{i}"}, flavors: [{name: c, resources: {$repeat: 64, item: {name: "c{i}", nominalQuota: 1}}}]}
        - {coveredResources: {$repeat: 64, item: "d{i}"}, flavors: [{name: d, resources: {$repeat: 64, item: {name: "d{i}", nominalQuota: 1}}}]}
    expect: allow
  - name: "cq-total-resources: 257 are refused"
    object:
      spec.resourceGroups: *resources256
      spec.resourceGroups[4]: {coveredResources: [e], flavors: [{name: e, resources: [{name: e, nominalQuota: 1}]}]}
    expect:
      code: 422
      deny: 'spec.resourceGroups: Invalid value: 257: must have at most 256 covered resources over all groups'
  - name: "cq-group-combinations: 512 pass"
    object:
      spec.resourceGroups[0].coveredResources: {$repeat: 64, item: "r{i}"}
      spec.resourceGroups[0].flavors:
        - {name: f0, resources: *quotas64}
        - {name: f1, resources: *quotas64}
        - {name: f2, resources: *quotas64}
        - {name: f3, resources: *quotas64}
        - {name: f4, resources: *quotas64}
        - {name: f5, resources: *quotas64}
        - {name: f6, resources: *quotas64}
        - {name: f7, resources: *quotas64}
    expect: allow
  - name: "cq-group-combinations: 513 are refused"
    object:
      spec.resourceGroups[0].coveredResources: {$repeat: 57, item: "r{i}"}
      spec.resourceGroups[0].flavors:
        - {name: f0, resources: *quotas57}
        - {name: f1, resources: *quotas57}
        - {name: f2, resources: *quotas57}
        - {name: f3, resources: *quotas57}
        - {name: f4, resources: *quotas57}
        - {name: f5, resources: *quotas57}
        - {name: f6, resources: *quotas57}
        - {name: f7, resources: *quotas57}
        - {name: f8, resources: *quotas57}
    expect:
      code: 422
      deny: 'spec.resourceGroups[0]: Invalid value: 513: must have at most 512 resources over all its flavors'
  - name: "cq-sizes: 16 groups pass"
    object:
      spec.resourceGroups: {$repeat: 16, item: {coveredResources: ["r{i}"], flavors: [{name: "f{i}", resources: [{name: "r{i}", nominalQuota: 1}]}]}}
    expect: allow
  - name: "cq-sizes: 17 groups are refused"
    object:
      spec.resourceGroups: &groups17 {$repeat: 17, item: {coveredResources: ["r{i}"], flavors: [{name: "f{i}", resources: [{name: "r{i}", nominalQuota: 1}]}]}}
    expect:
      code: 422
      deny: 'spec.resourceGroups: Too many: 17: must have at most 16 items'
  - name: "cq-sizes: 17 stored groups may stay"
    old:
      spec.resourceGroups: *groups17
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-sizes: 65 flavors"
    object:
      spec.resourceGroups[0]: {coveredResources: [a], flavors: {$repeat: 65, item: {name: "a{i}", resources: [{name: a, nominalQuota: 1}]}}}
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors: Too many: 65: must have at most 64 items'
  - name: "cq-sizes: 65 resources"
    object:
      spec.resourceGroups[0]: {coveredResources: {$repeat: 65, item: "a{i}"}, flavors: [{name: a, resources: {$repeat: 65, item: {name: "a{i}", nominalQuota: 1}}}]}
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[0].coveredResources: Too many: 65: must have at most 64 items;
        spec.resourceGroups[0].flavors[0].resources: Too many: 65: must have at most 64 items
  - name: "cq-sizes: no flavor"
    object:
      spec.resourceGroups[0].flavors: []
    expect:
      code: 422
      deny: 'spec.resourceGroups[0].flavors: Invalid value: must have at least 1 item'
  - name: "cq-sizes: no resource"
    object:
      spec.resourceGroups[0].coveredResources: []
      spec.resourceGroups[0].flavors[0].resources: []
    expect:
      code: 422
      deny: >-
        spec.resourceGroups[0].coveredResources: Invalid value: must have at least 1 item;
        spec.resourceGroups[0].flavors[0].resources: Invalid value: must have at least 1 item
  - name: "cq-sizes: a stored empty list may stay"
    old:
      spec.resourceGroups[0].flavors: []
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "cq-sizes: 64 checks pass"
    object:
      spec.admissionChecksStrategy.admissionChecks: {$repeat: 64, item: {name: "c{i}"}}
    expect: allow
  - name: "cq-sizes: 65 checks are refused"
    object:
      spec.admissionChecksStrategy.admissionChecks: {$repeat: 65, item: {name: "c{i}"}}
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks: Too many: 65: must have at most 64 items'
  - name: "cq-sizes: a strategy with no check is refused"
    object:
      spec.admissionChecksStrategy.admissionChecks: []
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks: Invalid value: must have at least 1 item'
  - name: "cq-sizes: a check on 64 flavors passes"
    object:
      spec.resourceGroups[0]: {coveredResources: [a], flavors: {$repeat: 64, item: {name: "a{i}", resources: [{name: a, nominalQuota: 1}]}}}
      spec.admissionChecksStrategy.admissionChecks: [{name: c, onFlavors: {$repeat: 64, item: "a{i}"}}]
    expect: allow
  - name: "cq-sizes: a check on 65 flavors is refused"
    object:
      spec.resourceGroups[1]: {coveredResources: [a], flavors: {$repeat: 64, item: {name: "a{i}", resources: [{name: a, nominalQuota: 1}]}}}
      spec.admissionChecksStrategy.admissionChecks: [{name: c, onFlavors: {$repeat: 64, item: "a{i}"}}]
      spec.admissionChecksStrategy.admissionChecks[0].onFlavors[64]: spot
    expect:
      code: 422
      deny: 'spec.admissionChecksStrategy.admissionChecks[0].onFlavors: Too many: 65: must have at most 64 items'
  - name: "cq-sizes: v1beta1 does not limit onFlavors"
    base: v1beta1Queue
    object:
      spec.resourceGroups[1]: {coveredResources: [a], flavors: {$repeat: 64, item: {name: "a{i}", resources: [{name: a, nominalQuota: 1}]}}}
      spec.admissionChecksStrategy.admissionChecks: [{name: c, onFlavors: {$repeat: 64, item: "a{i}"}}]
      spec.admissionChecksStrategy.admissionChecks[0].onFlavors[64]: spot
    expect: allow
  - name: "cq-sizes: v1beta1 does not limit the number of checks"
    base: v1beta1Queue
    object:
      spec.admissionChecksStrategy.admissionChecks: {$repeat: 65, item: {name: "c{i}"}}
    expect: allow
  - name: a message lists ten errors and counts the rest
    object:
      spec.resourceGroups: {$repeat: 1000, item: {coveredResources: ["r{i}"], flavors: [{name: same, resources: [{name: "r{i}", nominalQuota: 1}]}]}}
    expect:
      code: 422
      deny: >-
        spec.resourceGroups: Too many: 1000: must have at most 16 items;
        spec.resourceGroups: Invalid value: 1000: must have at most 256 flavors over all groups;
        spec.resourceGroups: Invalid value: 1000: must have at most 256 covered resources over all groups;
        spec.resourceGroups[1].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[2].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[3].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[4].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[5].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[6].flavors[0].name: Duplicate value: "same";
        spec.resourceGroups[7].flavors[0].name: Duplicate value: "same";
        and 992 more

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

  # LocalQueue
  - name: "lq-cluster-queue-name: a subdomain passes"
    base: localQueue
    object:
      spec.clusterQueue: research.eu
    expect: allow
  - name: "lq-cluster-queue-name: it may be absent"
    base: localQueue
    object:
      spec.clusterQueue: null
    expect: allow
  - name: "lq-cluster-queue-name: an empty name is refused"
    base: localQueue
    object:
      spec.clusterQueue: ""
    expect:
      code: 422
      deny: >-
        spec.clusterQueue: Invalid value: "": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "lq-cluster-queue-name: capitals are refused, in v1beta1"
    base: localQueue
    object:
      apiVersion: kueue.x-k8s.io/v1beta1
      spec.clusterQueue: Research
    expect:
      code: 422
      deny: >-
        spec.clusterQueue: Invalid value: "Research": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "lq-cluster-queue-name: a stored name may stay"
    base: localQueue
    old:
      spec.clusterQueue: Research
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "lq-cluster-queue-immutable: changed"
    base: localQueue
    old: {}
    object:
      spec.clusterQueue: other
    expect:
      code: 422
      deny: 'spec.clusterQueue: Invalid value: "other": must stay "research"'
  - name: "lq-cluster-queue-immutable: kept"
    base: localQueue
    old: {}
    object:
      spec.stopPolicy: Hold
    expect: allow
  - name: "lq-cluster-queue-immutable: added"
    base: localQueue
    old:
      spec.clusterQueue: null
    object:
      spec.clusterQueue: other
    expect: allow
  - name: "lq-cluster-queue-immutable: removed"
    base: localQueue
    old: {}
    object:
      spec.clusterQueue: null
    expect: allow
  - name: "lq-enums: HoldAndDrain passes"
    base: localQueue
    object:
      spec.stopPolicy: HoldAndDrain
    expect: allow
  - name: "lq-enums: Drain is refused"
    base: localQueue
    object:
      spec.stopPolicy: Drain
    expect:
      code: 422
      deny: 'spec.stopPolicy: Unsupported value: "Drain": supported values: "None", "Hold", "HoldAndDrain"'
  - name: a LocalQueue's weight may be negative
    base: localQueue
    object:
      spec.fairSharing.weight: -1
    expect: allow
  - name: a LocalQueue's weight must be a quantity
    base: localQueue
    object:
      spec.fairSharing.weight: heavy
    expect:
      code: 422
      deny: 'spec.fairSharing.weight: Invalid value: "heavy": must be a quantity, such as 2, 500m, 1.5Gi or 1e3'

  # ResourceFlavor
  - name: a ResourceFlavor with no spec passes
    base: flavor
    expect: allow
  - name: "rf-node-labels: a value of 63 bytes passes"
    base: flavor
    object:
      spec.nodeLabels: {example.com/pool: {$repeat: 63, text: a}}
    expect: allow
  - name: "rf-node-labels: a value of 64 bytes is refused"
    base: flavor
    object:
      spec.nodeLabels: {pool: {$repeat: 64, text: a}}
    expect:
      code: 422
      deny: >-
        spec.nodeLabels: Invalid value: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "rf-node-labels: a bad key, in v1beta1"
    base: flavor
    object:
      apiVersion: kueue.x-k8s.io/v1beta1
      spec.nodeLabels: {Example.com/pool: a}
    expect:
      code: 422
      deny: >-
        spec.nodeLabels: Invalid value: "Example.com/pool": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "rf-taint-syntax: the value is optional"
    base: flavor
    object:
      spec.nodeTaints: [{key: example.com/spot, effect: NoSchedule}, {key: gpu, value: A100, effect: NoSchedule}]
    expect: allow
  - name: "rf-taint-syntax: the key is required"
    base: flavor
    object:
      spec.nodeTaints: [{effect: NoSchedule}]
    expect:
      code: 422
      deny: >-
        spec.nodeTaints[0].key: Invalid value: "": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "rf-taint-syntax: a bad value"
    base: flavor
    object:
      spec.nodeTaints: [{key: gpu, value: a/b, effect: NoSchedule}]
    expect:
      code: 422
      deny: >-
        spec.nodeTaints[0].value: Invalid value: "a/b": must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end
  - name: "rf-taint-effect: all three pass"
    base: flavor
    object:
      spec.nodeTaints: [{key: a, effect: NoSchedule}, {key: b, effect: PreferNoSchedule}, {key: c, effect: NoExecute}]
    expect: allow
  - name: "rf-taint-effect: absent"
    base: flavor
    object:
      spec.nodeTaints: [{key: gpu}]
    expect:
      code: 422
      deny: 'spec.nodeTaints[0].effect: Required value: the effect must be NoSchedule, PreferNoSchedule or NoExecute'
  - name: "rf-taint-effect: unknown"
    base: flavor
    object:
      spec.nodeTaints: [{key: gpu, effect: Evict}]
    expect:
      code: 422
      deny: 'spec.nodeTaints: Invalid value: "Evict": the effect must be NoSchedule, PreferNoSchedule or NoExecute'
  - name: "rf-taint-effect: stored ones may stay"
    base: flavor
    old:
      spec.nodeTaints: [{key: a}, {key: b, effect: Evict}]
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "rf-taint-unique: one key with two effects"
    base: flavor
    object:
      spec.nodeTaints: [{key: gpu, effect: NoSchedule}, {key: gpu, effect: NoExecute}]
    expect: allow
  - name: "rf-taint-unique: the value makes no difference"
    base: flavor
    object:
      spec.nodeTaints: [{key: gpu, value: a, effect: NoSchedule}, {key: gpu, value: b, effect: NoSchedule}]
    expect:
      code: 422
      deny: 'spec.nodeTaints[1]: Duplicate value: key "gpu", effect "NoSchedule"'
  - name: "rf-toleration-key: an empty key passes, and any value"
    base: flavor
    object:
      spec.tolerations: [{key: "", operator: Exists}, {key: gpu, value: not a label}]
    expect: allow
  - name: "rf-toleration-key: a bad key"
    base: flavor
    object:
      spec.tolerations: [{key: a gpu}]
    expect:
      code: 422
      deny: >-
        spec.tolerations[0].key: Invalid value: "a gpu": must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, after an optional DNS subdomain and '/'
  - name: "rf-tolerations: each sound form passes"
    base: flavor
    object:
      spec.tolerations:
        - {operator: Exists}
        - {key: a, operator: Equal, value: b, effect: PreferNoSchedule}
        - {key: a, effect: NoExecute, tolerationSeconds: 0}
    expect: allow
  - name: "rf-tolerations: no key without Exists"
    base: flavor
    object:
      spec.tolerations: [{key: a}, {operator: Equal}, {}]
    expect:
      code: 422
      deny: >-
        spec.tolerations: Invalid value: item 1: without a key, the operator must be Exists;
        spec.tolerations: Invalid value: item 2: without a key, the operator must be Exists
  - name: "rf-tolerations: seconds without NoExecute"
    base: flavor
    object:
      spec.tolerations: [{key: a, tolerationSeconds: 0}, {key: a, effect: NoSchedule, tolerationSeconds: 5}]
    expect:
      code: 422
      deny: >-
        spec.tolerations: Invalid value: item 0: with tolerationSeconds, the effect must be NoExecute;
        spec.tolerations: Invalid value: item 1: with tolerationSeconds, the effect must be NoExecute
  - name: "rf-tolerations: an unknown or empty operator"
    base: flavor
    object:
      spec.tolerations: [{key: a, operator: Gt}, {key: a, operator: ""}]
    expect:
      code: 422
      deny: >-
        spec.tolerations: Invalid value: item 0: the operator must be Equal or Exists;
        spec.tolerations: Invalid value: item 1: the operator must be Equal or Exists
  - name: "rf-tolerations: Exists with a value, even an empty one"
    base: flavor
    object:
      spec.tolerations: [{key: a, operator: Exists, value: ""}]
    expect:
      code: 422
      deny: 'spec.tolerations: Invalid value: item 0: the operator Exists takes no value'
  - name: "rf-tolerations: an unknown or empty effect"
    base: flavor
    object:
      spec.tolerations: [{key: a, effect: Evict}, {key: a, effect: ""}]
    expect:
      code: 422
      deny: >-
        spec.tolerations: Invalid value: item 0: the effect must be NoSchedule, PreferNoSchedule or NoExecute;
        spec.tolerations: Invalid value: item 1: the effect must be NoSchedule, PreferNoSchedule or NoExecute
  - name: "rf-tolerations: a stored one may stay"
    base: flavor
    old:
      spec.tolerations: [{key: a, operator: Gt}]
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "rf-tolerations: 8 pass"
    base: flavor
    object:
      spec.tolerations: {$repeat: 8, item: {key: "k{i}"}}
    expect: allow
  - name: "rf-tolerations: 9 are refused"
    base: flavor
    object:
      spec.tolerations: {$repeat: 9, item: {key: "k{i}"}}
    expect:
      code: 422
      deny: 'spec.tolerations: Too many: 9: must have at most 8 items'
  - name: "rf-sizes: 8 labels and taints pass"
    base: flavor
    object:
      spec.nodeLabels: {$repeat: 8, entry: {"k{i}": v}}
      spec.nodeTaints: {$repeat: 8, item: {key: "k{i}", effect: NoSchedule}}
    expect: allow
  - name: "rf-sizes: 9 labels and taints are refused"
    base: flavor
    object:
      spec.nodeLabels: {$repeat: 9, entry: {"k{i}": v}}
      spec.nodeTaints: {$repeat: 9, item: {key: "k{i}", effect: NoSchedule}}
    expect:
      code: 422
      deny: >-
        spec.nodeLabels: Too many: 9: must have at most 8 items;
        spec.nodeTaints: Too many: 9: must have at most 8 items
  - name: "rf-sizes: 9 stored ones may stay"
    base: flavor
    old:
      spec.nodeLabels: {$repeat: 9, entry: {"k{i}": v}}
      spec.nodeTaints: {$repeat: 9, item: {key: "k{i}", effect: NoSchedule}}
    object:
      metadata.labels.edited: "yes"
    expect: allow

  # ResourceFlavor: topology
  - name: "rf-topology: a name and a node label pass"
    base: topologyFlavor
    expect: allow
  - name: "rf-topology: a bad name"
    base: topologyFlavor
    object:
      spec.topologyName: Racks
    expect:
      code: 422
      deny: >-
        spec.topologyName: Invalid value: "Racks": must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end and on both sides of each '.'
  - name: "rf-topology: no nodeLabels"
    base: topologyFlavor
    object:
      spec.nodeLabels: null
    expect:
      code: 422
      deny: 'spec: Invalid value: topologyName needs at least one entry in nodeLabels'
  - name: "rf-topology: empty nodeLabels"
    base: topologyFlavor
    object:
      spec.nodeLabels: {}
    expect:
      code: 422
      deny: 'spec: Invalid value: topologyName needs at least one entry in nodeLabels'
  - name: "rf-topology: a stored flavor without labels may stay"
    base: topologyFlavor
    old:
      spec.nodeLabels: null
    object:
      metadata.labels.edited: "yes"
    expect: allow
  - name: "rf-topology-immutable: taints may change"
    base: topologyFlavor
    old: {}
    object:
      spec.nodeTaints: [{key: gpu, effect: NoSchedule}]
    expect: allow
  - name: "rf-topology-immutable: a flavor without one may change everything"
    base: topologyFlavor
    old:
      spec.topologyName: null
    object:
      spec.topologyName: racks
      spec.nodeLabels: {pool: cpu}
      spec.tolerations: null
    expect: allow
  - name: "rf-topology-immutable: the name changes"
    base: topologyFlavor
    old: {}
    object:
      spec.topologyName: rows
    expect:
      code: 422
      deny: 'spec: Invalid value: topologyName cannot change in a flavor that has a topology'
  - name: "rf-topology-immutable: the name vanishes"
    base: topologyFlavor
    old: {}
    object:
      spec.topologyName: null
    expect:
      code: 422
      deny: 'spec: Invalid value: topologyName cannot change in a flavor that has a topology'
  - name: "rf-topology-immutable: a label changes"
    base: topologyFlavor
    old: {}
    object:
      spec.nodeLabels: {pool: cpu}
    expect:
      code: 422
      deny: 'spec: Invalid value: nodeLabels cannot change in a flavor that has a topology'
  - name: "rf-topology-immutable: a toleration changes"
    base: topologyFlavor
    old: {}
    object:
      spec.tolerations[0].effect: NoSchedule
    expect:
      code: 422
      deny: 'spec: Invalid value: tolerations cannot change in a flavor that has a topology'
  - name: "rf-topology-immutable: tolerations vanish"
    base: topologyFlavor
    old: {}
    object:
      spec.tolerations: null
    expect:
      code: 422
      deny: 'spec: Invalid value: tolerations cannot change in a flavor that has a topology'
  - name: "rf-topology-immutable: an empty list of them appears"
    base: topologyFlavor
    old:
      spec.tolerations: null
    object:
      spec.tolerations: []
    expect:
      code: 422
      deny: 'spec: Invalid value: tolerations cannot change in a flavor that has a topology'

  # Other requests
  - name: a DELETE passes
    operation: DELETE
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: -1
    expect: allow
  - name: a status update passes
    subResource: status
    old:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: -1
    object:
      status.pendingWorkloads: 1
    expect: allow
  - name: another group's ClusterQueue passes
    object:
      apiVersion: example.com/v1
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: -1
    expect: allow
  - name: resourceGroups that are no list are malformed
    object:
      spec.resourceGroups: {cpu: 8}
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.resourceGroups must be a list'
  - name: a clusterQueue that is no string is malformed
    base: localQueue
    object:
      spec.clusterQueue: 7
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.clusterQueue must be a string'
  - name: a node label that is no string is malformed
    base: flavor
    object:
      spec.nodeLabels: {spot: true}
    expect:
      code: 400
      deny: 'malformed request: request.object.spec.nodeLabels.spot must be a string'
  - name: a misspelt setting is refused
    settings: {strcit: true}
    expect:
      invalidSettings: 'strcit: unknown key; this policy has no settings'
