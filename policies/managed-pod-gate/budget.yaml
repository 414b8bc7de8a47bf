budget: {bytes: 255000, instructions: 58000, usual: [20, env variables]}
users:
  controller: {username: "system:serviceaccount:kube-system:job-controller"}
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: train-0, namespace: team, labels: {fleet.azure.com/reconcile: managed}}
    spec:
      containers:
        - name: main
          image: "app:1"
          env: {$repeat: $n, item: {name: "VAR_{i}", value: "value-{i}"}}
cases:
  - name: a managed Job's Pod is admitted
    expect: allow
