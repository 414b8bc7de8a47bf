- object:
    apiVersion: v1
    kind: Pod
    metadata: {annotations: {kueue.x-k8s.io/pod-group-total-count: "2"}}
    spec: {containers: [{name: probe, image: probe}]}
