# A ClusterQueue's quotas, and how many it may have.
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
cases:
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
