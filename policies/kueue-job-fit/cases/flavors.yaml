# Which flavors suit a pod set, and how pod sets share them.
anchors:
  - &eight [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]
  - &gpu {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: research}}
  - &research {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: *eight}}
  - &a100 {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {}}
  - &t4 {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: t4}, spec: {}}
  - &sound [*gpu, *research, *a100]
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &pod {restartPolicy: Never, containers: [{name: main, image: "app:1", resources: {limits: {nvidia.com/gpu: 4}}}]}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: *queued
    spec: {suspend: true, template: {spec: *pod}}
  set:
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: *queued
    spec:
      replicatedJobs:
        - {name: actors, template: {spec: {template: {spec: *pod}}}}
        - {name: learners, replicas: 2, template: {spec: {template: {spec: *pod}}}}

cases:
  # Taints
  - name: a taint that is not tolerated is named
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has the taint pool=spot:NoSchedule, which the Pods do not tolerate; change the Pod template, or use another queue'
  - name: the Pods may tolerate it
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
    object:
      spec.template.spec.tolerations: [{key: pool, operator: Exists}]
    expect: allow
  - name: so may the flavor
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}], tolerations: [{key: pool, operator: Exists}]}}
    expect: allow
  - name: another value does not
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
    object:
      spec.template.spec.tolerations: [{key: pool, value: reserved}]
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has the taint pool=spot:NoSchedule, which the Pods do not tolerate; change the Pod template, or use another queue'
  - name: PreferNoSchedule binds nobody
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: PreferNoSchedule}]}}
    expect: allow
  # Node labels
  - name: a selector for another value is named
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeLabels: {zone: east}}}
    object:
      spec.template.spec.nodeSelector: {zone: west}
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has zone=east, and the nodeSelector asks for "west"; change the Pod template, or use another queue'
  - name: a key that the flavor lacks is not compared
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeLabels: {zone: east}}}
    object:
      spec.template.spec.nodeSelector: {disk: ssd}
    expect: allow
  - name: an affinity that rules the flavor out is named
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeLabels: {zone: east}}}
    object:
      spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}]
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has zone=east, which the node affinity rules out; change the Pod template, or use another queue'
  - name: one term that it meets is enough
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeLabels: {zone: east}}}
    object:
      spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}, {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]
    expect: allow
  # Topologies
  - name: a level of the topology passes
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: racks, nodeLabels: {pool: gpu}}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: example.com/rack}]}}
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: example.com/rack
    expect: allow
  - name: a level that it lacks is named
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: racks, nodeLabels: {pool: gpu}}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: example.com/rack}]}}
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: example.com/row
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" is in the Topology "racks", which has no level "example.com/row"; change the Pod template, or use another queue'
  - name: a flavor without a topology serves no request for one
    context: *sound
    object:
      spec.template.metadata.annotations[kueue.x-k8s.io/podset-required-topology]: example.com/rack
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has no topologyName, and the Pods ask for a topology; change the Pod template, or use another queue'
  - name: a queue of such flavors alone needs no request
    context:
      - *gpu
      - *research
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: racks, nodeLabels: {pool: gpu}}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: example.com/rack}]}}
    expect: allow
  - name: beside other flavors, it does
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {topologyName: racks, nodeLabels: {pool: gpu}}}
      - *t4
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: example.com/rack}]}}
    object:
      spec.parallelism: 2
    expect:
      warnings:
        - 'Job "train" will never start: it needs 8 nvidia.com/gpu at once (2 Pods x 4), and ClusterQueue "research" can give at most 4 in flavor "t4"; flavor "a100" has room, but takes only Pods that ask for a topology'
  # Several flavors
  - name: a later flavor may have room
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}]}]}}
      - *a100
      - *t4
    object:
      spec.parallelism: 4
    expect: allow
  - name: a pod set is not split, and the closest flavor is named
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 12}]}]}]}}
      - *a100
      - *t4
    object:
      spec.parallelism: 4
    expect:
      warnings:
        - 'Job "train" will never start: it needs 16 nvidia.com/gpu at once (4 Pods x 4), and ClusterQueue "research" can give at most 12 in flavor "t4"; ask for less, or raise the quota'
  - name: a message gives the reasons of two flavors
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}, {name: l4, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: t4}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: l4}, spec: {nodeTaints: [{key: pool, value: spot, effect: NoSchedule}]}}
    expect:
      warnings:
        - 'Job "train" will never start: no flavor of ClusterQueue "research" suits it: "a100" has the taint pool=spot:NoSchedule, which the Pods do not tolerate; "t4" has the taint pool=spot:NoSchedule, which the Pods do not tolerate; and 1 more; change the Pod template, or use another queue'
  - name: pod sets add up in one flavor
    base: set
    context: *sound
    expect:
      warnings:
        - 'JobSet "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: pod sets may take a flavor each
    base: set
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]}}
      - *a100
      - *t4
    expect: allow
  - name: a pod set that fits nowhere is named
    base: set
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 7}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 7}]}]}]}}
      - *a100
      - *t4
    expect:
      warnings:
        - 'JobSet "train" will never start: its pod set "learners" needs 8 nvidia.com/gpu at once (2 Pods x 4), and ClusterQueue "research" can give at most 7 in flavor "a100"; ask for less, or raise the quota'
  - name: each may fit, and yet not all
    base: set
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 11}]}, {name: t4, resources: [{name: nvidia.com/gpu, nominalQuota: 3}]}]}]}}
      - *a100
      - *t4
    expect:
      warnings:
        - 'JobSet "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and each pod set takes one flavor, of which ClusterQueue "research" can give at most 11 in "a100", 3 in "t4"; ask for less, or raise the quota'
  - name: four pod sets do not fit three flavors that take one each
    base: set
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: {$repeat: 3, item: {name: "pool{i}", resources: [{name: nvidia.com/gpu, nominalQuota: 7}]}}}]}}
      - {$repeat: 3, item: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: "pool{i}"}, spec: {}}}
    object:
      spec.replicatedJobs: {$repeat: 4, item: {name: "set{i}", template: {spec: {template: {spec: *pod}}}}}
    expect:
      warnings:
        - 'JobSet "train" will never start: it needs 16 nvidia.com/gpu at once (1 Pod x 4 + 1 Pod x 4 + 1 Pod x 4 + ...), and each pod set takes one flavor, of which ClusterQueue "research" can give at most 7 in "pool0", 7 in "pool1", 7 in "pool2"; ask for less, or raise the quota'
  - name: past the bound of its search it says nothing
    base: set
    context:
      - *gpu
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: {$repeat: 9, item: {name: "pool{i}", resources: [{name: nvidia.com/gpu, nominalQuota: 7}]}}}]}}
      - {$repeat: 9, item: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: "pool{i}"}, spec: {}}}
    object:
      spec.replicatedJobs: {$repeat: 10, item: {name: "set{i}", template: {spec: {template: {spec: *pod}}}}}
    expect: allow
  - name: Kueue cannot queue any number of pod sets
    base: set
    context: *sound
    object:
      spec.replicatedJobs: {$repeat: 19, item: {name: "set{i}", template: {spec: {template: {spec: *pod}}}}}
    expect:
      warnings:
        - 'JobSet "train" will never start: it has more than the 18 pod sets that Kueue can queue together; split it'
