- object: &workload
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: Workload
    spec:
      podSets:
        - name: main
          count: 1
          template: {spec: {containers: [{name: probe, image: probe, resources: {requests: {pods: "1"}}}]}}
- object: {<<: *workload, apiVersion: kueue.x-k8s.io/v1beta1}
