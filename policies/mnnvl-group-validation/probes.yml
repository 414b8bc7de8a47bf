- object:
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {annotations: {grove.io/mnnvl-group: Not_A_Label}}
    spec:
      replicas: 1
      template:
        cliques:
          - {name: probe, spec: {roleName: probe, replicas: 1, podSpec: {containers: [{name: probe, image: probe}]}}}
