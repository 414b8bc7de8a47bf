budget: {bytes: 370000, instructions: 210000, usual: [20, env variables]}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: team
      labels: {fleet.azure.com/reconcile: managed}
    spec:
      template:
        metadata: {labels: {fleet.azure.com/reconcile: managed}}
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: "app:1"
              env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: the two specs are compared down to the last variable
    old: {}
    object:
      spec.template.spec.containers[0].env[$n]: {name: EXTRA, value: "1"}
    expect:
      code: 403
      deny: >-
        user "user" may not change spec.template.spec.containers[0].env of an object with the label
        fleet.azure.com/reconcile: only a trusted writer may; others may change replicas, suspend and parallelism
