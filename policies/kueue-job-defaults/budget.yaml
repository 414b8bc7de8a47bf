budget: {bytes: 470000, instructions: 195000, usual: [20, env variables]}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: team
      labels: {kueue.x-k8s.io/queue-name: gpu}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: "app:1"
              env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: a queued Job is suspended
    expect:
      patch:
        - {op: add, path: /spec/suspend, value: true}
