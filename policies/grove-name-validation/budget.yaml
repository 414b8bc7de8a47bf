budget: {bytes: 320000, instructions: 175000, usual: [3, cliques]}
objects:
  set:
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: summarise-long-documents-for-archive, namespace: team}
    spec:
      replicas: 1
      template:
        cliques:
          $repeat: $n
          item:
            name: "role-{i}"
            resourceSharing: [{name: pooled-accelerators, scope: AllReplicas}]
            spec:
              replicas: 2
              roleName: "role-{i}"
              podSpec:
                containers: [{name: main, image: "app:1", resources: {limits: {nvidia.com/gpu: 8}}}]
cases:
  - name: each claim name that is too long is paired with its stored self
    old: {}
    object:
      metadata.labels[team]: search
    expect: allow
