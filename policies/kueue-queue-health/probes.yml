- object:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata: &metadata {annotations: {io.batchwarden.try-lookups: "true"}}
    spec: &spec {clusterQueue: batchwarden-probe}
  expect: &works {rule: lookups-work}
- object: {apiVersion: kueue.x-k8s.io/v1beta1, kind: LocalQueue, metadata: *metadata, spec: *spec}
  expect: *works
