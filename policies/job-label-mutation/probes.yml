- as: trustedWriters
  object:
    apiVersion: batch/v1
    kind: Job
    spec: &job {template: {spec: {restartPolicy: Never, containers: &containers [{name: probe, image: probe}]}}}
- as: trustedWriters
  object: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "@yearly", jobTemplate: {spec: *job}}}
- as: trustedWriters
  object: &deployment
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector: {matchLabels: {app: probe}}
      template: {metadata: {labels: {app: probe}}, spec: {containers: *containers}}
- as: trustedWriters
  object: {<<: *deployment, kind: StatefulSet}
- as: trustedWriters
  object: {<<: *deployment, kind: DaemonSet}
