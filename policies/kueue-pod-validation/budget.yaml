budget: {bytes: 595000, instructions: 140000, usual: [3, containers]}
objects:
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: serve
      namespace: team
      labels: {kueue.x-k8s.io/queue-name: gpu}
    spec:
      selector: {matchLabels: {app: serve}}
      template:
        metadata: {labels: {app: serve}}
        spec:
          containers: {$repeat: $n, item: {name: "part-{i}", image: "app:1", resources: {requests: {cpu: "1"}}}}
cases:
  - name: a queued StatefulSet gets a new image
    old: {}
    object:
      spec.template.spec.containers[0].image: "app:2"
    expect: allow
