- object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: &metadata {labels: {kueue.x-k8s.io/queue-name: batchwarden-probe}}
    spec: &spec
      selector: {matchLabels: {app: batchwarden-probe}}
      template:
        metadata: {labels: {app: batchwarden-probe}}
        spec: &pod {containers: [{name: probe, image: probe}]}
- object: {apiVersion: apps/v1, kind: StatefulSet, metadata: *metadata, spec: *spec}
- object:
    apiVersion: v1
    kind: Pod
    # The API server's defaults would change a hash that the module worked out.
    metadata: {<<: *metadata, annotations: {kueue.x-k8s.io/role-hash: probe}}
    spec: *pod
