budget: {bytes: 410000, instructions: 165000, usual: [1, pod set]}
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
  - name: quota is reserved for every pod set
    subResource: status
    old: {}
    object:
      status.conditions:
        - {type: QuotaReserved, status: "True", reason: Reserved, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
      status.admission:
        clusterQueue: research
        podSetAssignments:
          $repeat: $n
          item: {name: "set-{i}", count: 4, flavors: {cpu: spot, memory: spot}, resourceUsage: {cpu: "2", memory: 8Gi}}
    expect: allow
