budget: {bytes: 590000, instructions: 155000, usual: [20, env variables]}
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
        metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: "app:1"
              env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: a queued Job with a topology is started
    old:
      spec.suspend: true
    object:
      spec.suspend: false
    expect: allow
