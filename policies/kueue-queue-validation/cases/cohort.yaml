objects:
  cohort:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: Cohort
    metadata: {name: lab}
    spec:
      resourceGroups:
        - coveredResources: [cpu]
          flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 8}]}]

cases:
  - name: a Cohort with quota of its own passes
    expect: allow
  - name: a Cohort without a spec passes
    object:
      spec: null
    expect: allow
  - name: "cohort-parent-name: it must be a DNS subdomain"
    object:
      spec.parentName: Campus
    expect:
      deny: 'spec.parentName: Invalid value: "Campus": must be 1 to 253 lower-case letters, digits, ''-'' or ''.'', with a letter or digit at each end and on both sides of each ''.'''
      code: 422
  - name: "cohort-limit-needs-parent: with one, it may borrow, and lend more than its own quota"
    object:
      spec.parentName: campus
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 4
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 12
    expect: allow
  - name: "cohort-limit-needs-parent: a root has no borrowingLimit"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: 0
    expect:
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].borrowingLimit: Invalid value: "0": may be set only together with spec.parentName'
      code: 422
  - name: "cohort-limit-needs-parent: a root has no lendingLimit"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 0
    expect:
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "0": may be set only together with spec.parentName'
      code: 422
  - name: "cohort-limit-needs-parent: in v1beta1, and on update"
    old:
      apiVersion: kueue.x-k8s.io/v1beta1
      spec.parentName: campus
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    object:
      spec.parentName: null
    expect:
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: Invalid value: "1": may be set only together with spec.parentName'
      code: 422
  - name: v1alpha1 names its parent otherwise, and passes
    object:
      apiVersion: kueue.x-k8s.io/v1alpha1
      spec.parent: campus
      spec.resourceGroups[0].flavors[0].resources[0].lendingLimit: 1
    expect: allow
  - name: "cq-quota-negative: a Cohort"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: -1
    expect:
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: Invalid value: "-1": must not be negative'
      code: 422
  - name: "cq-resource-order: a Cohort"
    object:
      spec.resourceGroups[0].flavors[0].resources[0].name: memory
    expect:
      deny: 'spec.resourceGroups[0].flavors[0].resources[0].name: Invalid value: "memory": must be "cpu", to follow the order of coveredResources'
      code: 422
  - name: "cq-resource-unique, cq-flavor-unique: a Cohort"
    object:
      spec.resourceGroups[1]: {coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 1}]}]}
    expect:
      deny: 'spec.resourceGroups[1].coveredResources[0]: Duplicate value: "cpu"; spec.resourceGroups[1].flavors[0].name: Duplicate value: "spot"'
      code: 422
  - name: "cq-weight: a Cohort's may be 0"
    object:
      spec.fairSharing.weight: 0
    expect: allow
  - name: "cq-weight: it may not be negative"
    object:
      spec.fairSharing.weight: -1
    expect:
      deny: 'spec.fairSharing: Invalid value: "-1": the weight must be 0, or more than 1n'
      code: 422
