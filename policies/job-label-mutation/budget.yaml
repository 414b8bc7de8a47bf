budget: {bytes: 300000, instructions: 175000, usual: [20, env variables]}
users:
  writer: {username: aksService, groups: ["system:masters"]}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: team
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: "app:1"
              env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: a trusted writer's Job is labelled
    expect:
      patch:
        - {op: add, path: /metadata/labels, value: {fleet.azure.com/reconcile: managed}}
        - {op: add, path: /spec/template/metadata, value: {labels: {fleet.azure.com/reconcile: managed}}}
