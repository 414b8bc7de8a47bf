budget: {bytes: 390000, instructions: 310000, usual: [4, flavors]}
objects:
  queue:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: research}
    spec:
      cohortName: lab
      resourceGroups:
        - coveredResources: [cpu, memory, nvidia.com/gpu]
          flavors:
            $repeat: $n
            item:
              name: "flavor-{i}"
              resources:
                - {name: cpu, nominalQuota: 64}
                - {name: memory, nominalQuota: 512Gi}
                - {name: nvidia.com/gpu, nominalQuota: 8, lendingLimit: 4}
cases:
  - name: every quota is read, old and new
    old: {}
    object:
      spec.resourceGroups[0].flavors[0].resources[0].nominalQuota: 96
    expect: allow
