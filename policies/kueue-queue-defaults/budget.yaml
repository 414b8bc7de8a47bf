budget: {bytes: 255000, instructions: 88000, usual: [1, pod set]}
objects:
  workload:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    metadata: {name: train, namespace: team}
    spec:
      queueName: gpu
      podSets:
        $repeat: $n
        item:
          name: "set-{i}"
          count: 4
          template:
            spec:
              containers: [{name: main, image: "app:1", resources: {requests: {cpu: 500m, memory: 2Gi}}}]
cases:
  - name: the first pod set gets a name
    object:
      spec.podSets[0].name: null
    expect:
      patch:
        - {op: add, path: /spec/podSets/0/name, value: main}
