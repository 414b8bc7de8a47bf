budget: {bytes: 500000, instructions: 295000, usual: [20, env variables]}
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      namespace: team
      labels: {kueue.x-k8s.io/queue-name: gpu}
    spec:
      containers:
        - name: main
          image: "app:1"
          env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: a queued Pod is gated
    expect:
      patch:
        - {op: add, path: /metadata/labels/kueue.x-k8s.io~1managed, value: "true"}
        - {op: add, path: /metadata/finalizers, value: [kueue.x-k8s.io/managed]}
        - {op: add, path: /metadata/annotations, value: {kueue.x-k8s.io/role-hash: "7aa6c7b8"}}
        - {op: add, path: /spec/schedulingGates, value: [{name: kueue.x-k8s.io/admission}, {name: kueue.x-k8s.io/topology}]}
