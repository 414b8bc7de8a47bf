- object:
    apiVersion: batch/v1
    kind: Job
    metadata: &forged {labels: {$labelKey$: forged}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: probe, image: probe}]}}}
# Refused even to a trusted writer.
- object: {apiVersion: v1, kind: Binding, metadata: *forged, target: {kind: Node, name: probe}}
