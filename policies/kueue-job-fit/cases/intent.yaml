# A job that means to be queued, and is not.
anchors:
  - &pod {restartPolicy: Never, containers: [{name: main, image: "app:1"}]}
  - &serving {metadata: {labels: {app: train}}, spec: {<<: *pod, restartPolicy: Always}}
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: team}
    spec: {template: {spec: *pod}}
  cron:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: train, namespace: team}
    spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: *pod}}}}
  replicas:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: train, namespace: team}
    spec: {selector: {matchLabels: {app: train}}, template: *serving}

cases:
  - name: the queue as an annotation is named
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: it has kueue.x-k8s.io/queue-name as an annotation, which Kueue does not read; make it a label'
  - name: deny only warns of it, since the Job does start
    settings: {action: deny}
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: it has kueue.x-k8s.io/queue-name as an annotation, which Kueue does not read; make it a label'
  - name: the label kueue.x-k8s.io/queue_name is a near miss
    object:
      metadata.labels[kueue.x-k8s.io/queue_name]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: Kueue does not read its label "kueue.x-k8s.io/queue_name"; did you mean kueue.x-k8s.io/queue-name?'
  - name: the label kueue.x-k8s.io/queue is a near miss
    object:
      metadata.labels[kueue.x-k8s.io/queue]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: Kueue does not read its label "kueue.x-k8s.io/queue"; did you mean kueue.x-k8s.io/queue-name?'
  - name: the label kueue.k8s.io/queue-name is a near miss
    object:
      metadata.labels[kueue.k8s.io/queue-name]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: Kueue does not read its label "kueue.k8s.io/queue-name"; did you mean kueue.x-k8s.io/queue-name?'
  - name: the label kueue.x-k8s.io/queueName is a near miss
    object:
      metadata.labels[kueue.x-k8s.io/queueName]: gpu
    expect:
      warnings:
        - 'Job "train" is not queued, and so runs outside quota: Kueue does not read its label "kueue.x-k8s.io/queueName"; did you mean kueue.x-k8s.io/queue-name?'
  - name: the label queue-name means something else
    object:
      metadata.labels[queue-name]: gpu
    expect: allow
  - name: the label scheduling.volcano.sh/queue-name means something else
    object:
      metadata.labels[scheduling.volcano.sh/queue-name]: gpu
    expect: allow
  - name: the label kueue.x-k8s.io/local-queue-name means something else
    object:
      metadata.labels[kueue.x-k8s.io/local-queue-name]: gpu
    expect: allow
  - name: a label on a CronJob does not reach its Jobs
    base: cron
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect:
      warnings:
        - 'CronJob "train" is not queued, and so runs outside quota: its label kueue.x-k8s.io/queue-name does not reach its Jobs; put it in spec.jobTemplate.metadata.labels'
  - name: a label on a ReplicaSet does not reach its Pods
    base: replicas
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect:
      warnings:
        - 'ReplicaSet "train" is not queued, and so runs outside quota: its label kueue.x-k8s.io/queue-name does not reach its Pods; put it in spec.template.metadata.labels'
  - name: a Job's Pods may be queued one by one
    object:
      metadata.annotations[kueue.x-k8s.io/queue-name]: gpu
      spec.template.metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect: allow
  - name: a CronJob's Jobs are judged in the default queue
    base: cron
    context:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: team}, spec: {clusterQueue: research}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {}}
    expect:
      warnings:
        - 'CronJob "train" will never start: its ClusterQueue "research" has no namespaceSelector, and so selects no namespace; set it to {} to select all'
  - name: where Kueue holds all jobs, one without a queue never starts
    settings: {manageJobsWithoutQueueName: true}
    expect:
      warnings:
        - 'Job "train" will never start: Kueue holds all jobs here, and it names no queue; add the label kueue.x-k8s.io/queue-name'
