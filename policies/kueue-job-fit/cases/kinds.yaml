# What must fit at once, kind by kind, in a quota of 8.
anchors:
  - &eight [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]
  - &gpu {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: research}}
  - &research {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: *eight}}
  - &a100 {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {}}
  - &t4 {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: t4}, spec: {}}
  - &sound [*gpu, *research, *a100]
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &pod {restartPolicy: Never, containers: [{name: main, image: "app:1", resources: {limits: {nvidia.com/gpu: 4}}}]}
  - &serving {metadata: {labels: {app: train}}, spec: {<<: *pod, restartPolicy: Always}}
  - &cluster {headGroupSpec: {template: {spec: *pod}}, workerGroupSpecs: [{groupName: small, replicas: 1, template: {spec: *pod}}]}
  - &torch
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
    metadata: {name: torch}
    spec:
      mlPolicy: {numNodes: 1}
      template:
        spec:
          replicatedJobs:
            - name: node
              template:
                metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                spec: {template: {spec: {containers: [{name: node, image: "app:1", resources: {limits: {nvidia.com/gpu: 4}}}]}}}
objects:
  CronJob:
    apiVersion: batch/v1
    kind: CronJob
    metadata: *queued
    spec: {schedule: "@daily", jobTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: gpu}}, spec: {parallelism: 2, template: {spec: *pod}}}}
  MPIJob:
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: *queued
    spec: {mpiReplicaSpecs: {Launcher: {template: {spec: *pod}}, Worker: {replicas: 1, template: {spec: *pod}}}}
  RayCluster:
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: *queued
    spec: *cluster
  RayService:
    apiVersion: ray.io/v1
    kind: RayService
    metadata: *queued
    spec: {rayClusterConfig: *cluster}
  RayJob:
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: *queued
    spec: {shutdownAfterJobFinishes: true, rayClusterSpec: *cluster, submissionMode: K8sJobMode, submitterPodTemplate: {spec: {containers: [{name: submit, image: "app:1"}]}}}
  PyTorchJob:
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: *queued
    spec: {pytorchReplicaSpecs: {Worker: {replicas: 2, template: {spec: *pod}}}}
  TFJob:
    apiVersion: kubeflow.org/v1
    kind: TFJob
    metadata: *queued
    spec: {tfReplicaSpecs: {Worker: {replicas: 2, template: {spec: *pod}}}}
  XGBoostJob:
    apiVersion: kubeflow.org/v1
    kind: XGBoostJob
    metadata: *queued
    spec: {xgbReplicaSpecs: {Worker: {replicas: 2, template: {spec: *pod}}}}
  PaddleJob:
    apiVersion: kubeflow.org/v1
    kind: PaddleJob
    metadata: *queued
    spec: {paddleReplicaSpecs: {Worker: {replicas: 2, template: {spec: *pod}}}}
  JAXJob:
    apiVersion: kubeflow.org/v1
    kind: JAXJob
    metadata: *queued
    spec: {jaxReplicaSpecs: {Worker: {replicas: 2, template: {spec: *pod}}}}
  AppWrapper:
    apiVersion: workload.codeflare.dev/v1beta2
    kind: AppWrapper
    metadata: *queued
    spec: {components: [{template: {apiVersion: batch/v1, kind: Job, metadata: {name: inner}, spec: {parallelism: 2, template: {spec: *pod}}}}]}
  StatefulSet:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: *queued
    spec: {replicas: 2, selector: {matchLabels: {app: train}}, template: *serving}
  LeaderWorkerSet:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: *queued
    spec: {replicas: 50, leaderWorkerTemplate: {size: 2, workerTemplate: *serving}}
  TrainJob:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: *queued
    spec: {runtimeRef: {name: torch}, trainer: {numNodes: 2}}
  Deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata: *queued
    spec: {replicas: 50, selector: {matchLabels: {app: train}}, template: *serving}
  Pod:
    apiVersion: v1
    kind: Pod
    metadata: *queued
    spec: *pod

cases:
  - name: a CronJob fits
    base: CronJob
    context: *sound
    expect: allow
  - name: a CronJob is too large
    base: CronJob
    context: *sound
    object:
      spec.jobTemplate.spec.parallelism: 3
    expect:
      warnings:
        - 'CronJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: an MPIJob fits
    base: MPIJob
    context: *sound
    expect: allow
  - name: an MPIJob is too large
    base: MPIJob
    context: *sound
    object:
      spec.mpiReplicaSpecs.Worker.replicas: 2
    expect:
      warnings:
        - 'MPIJob "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a RayCluster fits
    base: RayCluster
    context: *sound
    expect: allow
  - name: a RayCluster is too large
    base: RayCluster
    context: *sound
    object:
      spec.workerGroupSpecs[0].numOfHosts: 2
    expect:
      warnings:
        - 'RayCluster "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a RayService fits
    base: RayService
    context: *sound
    expect: allow
  - name: a RayService is too large
    base: RayService
    context: *sound
    object:
      spec.rayClusterConfig.workerGroupSpecs[0].replicas: 2
    expect:
      warnings:
        - 'RayService "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a RayJob fits
    base: RayJob
    context: *sound
    expect: allow
  - name: a RayJob is too large
    base: RayJob
    context: *sound
    object:
      spec.submitterPodTemplate.spec: *pod
    expect:
      warnings:
        - 'RayJob "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 1 Pod x 4 + 1 Pod x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a PyTorchJob fits
    base: PyTorchJob
    context: *sound
    expect: allow
  - name: a PyTorchJob is too large
    base: PyTorchJob
    context: *sound
    object:
      spec.pytorchReplicaSpecs.Worker.replicas: 3
    expect:
      warnings:
        - 'PyTorchJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a TFJob fits
    base: TFJob
    context: *sound
    expect: allow
  - name: a TFJob is too large
    base: TFJob
    context: *sound
    object:
      spec.tfReplicaSpecs.Worker.replicas: 3
    expect:
      warnings:
        - 'TFJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: an XGBoostJob fits
    base: XGBoostJob
    context: *sound
    expect: allow
  - name: an XGBoostJob is too large
    base: XGBoostJob
    context: *sound
    object:
      spec.xgbReplicaSpecs.Worker.replicas: 3
    expect:
      warnings:
        - 'XGBoostJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a PaddleJob fits
    base: PaddleJob
    context: *sound
    expect: allow
  - name: a PaddleJob is too large
    base: PaddleJob
    context: *sound
    object:
      spec.paddleReplicaSpecs.Worker.replicas: 3
    expect:
      warnings:
        - 'PaddleJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a JAXJob fits
    base: JAXJob
    context: *sound
    expect: allow
  - name: a JAXJob is too large
    base: JAXJob
    context: *sound
    object:
      spec.jaxReplicaSpecs.Worker.replicas: 3
    expect:
      warnings:
        - 'JAXJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: an AppWrapper fits
    base: AppWrapper
    context: *sound
    expect: allow
  - name: an AppWrapper is too large
    base: AppWrapper
    context: *sound
    object:
      spec.components[0].template.spec.parallelism: 3
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a StatefulSet fits
    base: StatefulSet
    context: *sound
    expect: allow
  - name: a StatefulSet is too large
    base: StatefulSet
    context: *sound
    object:
      spec.replicas: 3
    expect:
      warnings:
        - 'StatefulSet "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a LeaderWorkerSet fits
    base: LeaderWorkerSet
    context: *sound
    expect: allow
  - name: a LeaderWorkerSet is too large
    base: LeaderWorkerSet
    context: *sound
    object:
      spec.leaderWorkerTemplate.size: 3
    expect:
      warnings:
        - 'LeaderWorkerSet "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a TrainJob fits
    base: TrainJob
    context: [*gpu, *research, *a100, *torch]
    expect: allow
  - name: a TrainJob is too large
    base: TrainJob
    context: [*gpu, *research, *a100, *torch]
    object:
      spec.trainer.numNodes: 3
    expect:
      warnings:
        - 'TrainJob "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a Deployment fits
    base: Deployment
    context: *sound
    expect: allow
  - name: a Deployment is too large
    base: Deployment
    context: *sound
    object:
      spec.template.spec.containers[0].resources.limits: {nvidia.com/gpu: 12}
    expect:
      warnings:
        - 'Deployment "train" will never start: it needs 12 nvidia.com/gpu for one Pod, and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a Pod fits
    base: Pod
    context: *sound
    expect: allow
  - name: a Pod is too large
    base: Pod
    context: *sound
    object:
      spec.containers[0].resources.limits: {nvidia.com/gpu: 12}
    expect:
      warnings:
        - 'Pod "train" will never start: it needs 12 nvidia.com/gpu for one Pod, and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a TrainJob's runtime that is not there raises no alarm
    base: TrainJob
    context: *sound
    object:
      spec.trainer.numNodes: 3
    expect: allow
  - name: a StatefulSet that is scaled up is judged
    base: StatefulSet
    context: *sound
    old: {}
    object:
      spec.replicas: 3
    expect:
      warnings:
        - 'StatefulSet "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a Deployment's queue may be in its template
    base: Deployment
    context: *sound
    object:
      metadata.labels: null
      spec.template.metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      spec.template.spec.containers[0].resources.limits: {nvidia.com/gpu: 12}
    expect:
      warnings:
        - 'Deployment "train" will never start: it needs 12 nvidia.com/gpu for one Pod, and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: that is enough where Kueue holds all jobs
    base: Deployment
    settings: {manageJobsWithoutQueueName: true}
    context: *sound
    object:
      metadata.labels: null
      spec.template.metadata.labels[kueue.x-k8s.io/queue-name]: gpu
    expect: allow
  - name: an update stops only a Deployment's new Pods
    base: Deployment
    context: *sound
    old: {}
    object:
      spec.template.spec.containers[0].resources.limits: {nvidia.com/gpu: 12}
    expect:
      warnings:
        - 'a new Pod of Deployment "train" will never start: it needs 12 nvidia.com/gpu for one Pod, and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a Deployment's Pod is not judged again
    base: Pod
    context: *sound
    object:
      spec.containers[0].resources.limits: {nvidia.com/gpu: 12}
      metadata.annotations[kueue.x-k8s.io/pod-suspending-parent]: deployment
    expect: allow
  - name: a kind that is not among the given integrations passes
    base: MPIJob
    settings: {integrations: {frameworks: [batch/job]}}
    context: *sound
    object:
      spec.mpiReplicaSpecs.Worker.replicas: 2
    expect: allow
