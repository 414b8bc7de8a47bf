- object:
    apiVersion: batch/v1
    kind: Job
    metadata: &metadata {labels: {kueue.x-k8s.io/queue-name: batchwarden-probe}}
    spec: {template: &template {spec: {restartPolicy: Never, containers: [{name: probe, image: probe}]}}}
- object:
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: *metadata
    spec: {mpiReplicaSpecs: {Launcher: {template: *template}}}
