- object:
    apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      selector: {matchLabels: {app: probe}}
      template: {metadata: {labels: {app: probe}}, spec: {containers: [{name: probe, image: probe}]}}
