# Kinds whose Pods are described by another object: an AppWrapper's components, and a TrainJob's runtime.
anchors:
  - &eight [{coveredResources: [nvidia.com/gpu], flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]}]
  - &gpu {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: team}, spec: {clusterQueue: research}}
  - &research {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: research}, spec: {namespaceSelector: {}, resourceGroups: *eight}}
  - &a100 {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a100}, spec: {}}
  - &sound [*gpu, *research, *a100]
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &pods {spec: {containers: [{name: node, image: "app:1", resources: {limits: {nvidia.com/gpu: 4}}}]}}
  - &ray {headGroupSpec: {template: *pods}, workerGroupSpecs: [{groupName: small, replicas: 2, template: *pods}]}
  - &launcher
    name: launcher
    template:
      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
      spec: {template: *pods}
  - &node {name: node, template: {spec: {template: *pods}}}
  - &runtime {apiVersion: trainer.kubeflow.org/v1alpha1, kind: ClusterTrainingRuntime, metadata: {name: main}}
objects:
  AppWrapper:
    apiVersion: workload.codeflare.dev/v1beta2
    kind: AppWrapper
    metadata: *queued
    spec: {components: []}
  TrainJob:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: *queued
    spec: {runtimeRef: {name: main}}

cases:
  - name: a wrapped Deployment needs all its replicas at once
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: inner}
            spec: {replicas: 3, template: *pods}
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a wrapped JobSet multiplies its Jobs by their Pods
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: jobset.x-k8s.io/v1alpha2
            kind: JobSet
            metadata: {name: inner}
            spec: {replicatedJobs: [{name: a, replicas: 2, template: {spec: {parallelism: 2, template: *pods}}}]}
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 16 nvidia.com/gpu at once (4 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a wrapped PyTorchJob counts both roles
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: kubeflow.org/v1
            kind: PyTorchJob
            metadata: {name: inner}
            spec: {pytorchReplicaSpecs: {Master: {template: *pods}, Worker: {replicas: 2, template: *pods}}}
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a wrapped RayCluster counts its head and its workers
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: ray.io/v1
            kind: RayCluster
            metadata: {name: inner}
            spec: *ray
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a wrapped RayJob counts its cluster
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: ray.io/v1
            kind: RayJob
            metadata: {name: inner}
            spec: {rayClusterSpec: *ray}
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: declared pod sets are found by their paths
    base: AppWrapper
    context: *sound
    object:
      spec.components:
        - template:
            apiVersion: zoo.test/v1
            kind: Herd
            metadata: {name: inner}
            spec: {groups: [{}, {template: *pods}]}
          podSets: [{path: "template.spec.groups[1].template", replicas: 3}]
    expect:
      warnings:
        - 'AppWrapper "train" will never start: it needs 12 nvidia.com/gpu at once (3 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a runtime's number of nodes counts only for its trainer
    base: TrainJob
    context:
      - *gpu
      - *research
      - *a100
      - {<<: *runtime, spec: {mlPolicy: {numNodes: 2}, template: {spec: {replicatedJobs: [*launcher, *node]}}}}
    expect:
      warnings:
        - 'TrainJob "train" will never start: it needs 12 nvidia.com/gpu at once (2 Pods x 4 + 1 Pod x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: a runtime's other Jobs count with their replicas
    base: TrainJob
    context:
      - *gpu
      - *research
      - *a100
      - {<<: *runtime, spec: {mlPolicy: {numNodes: 1}, template: {spec: {replicatedJobs: [*launcher, {<<: *node, replicas: 2}]}}}}
    expect:
      warnings:
        - 'TrainJob "train" will never start: it needs 12 nvidia.com/gpu at once (1 Pod x 4 + 2 Pods x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: resourcesPerNode replaces only the trainer's resources
    base: TrainJob
    context:
      - *gpu
      - *research
      - *a100
      - {<<: *runtime, spec: {mlPolicy: {numNodes: 1}, template: {spec: {replicatedJobs: [*launcher, *node]}}}}
    object:
      spec.trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: 5}}}
    expect:
      warnings:
        - 'TrainJob "train" will never start: it needs 9 nvidia.com/gpu at once (1 Pod x 5 + 1 Pod x 4), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
  - name: an MPI launcher that is a node counts among the nodes
    base: TrainJob
    context:
      - *gpu
      - *research
      - *a100
      - {<<: *runtime, spec: {mlPolicy: {numNodes: 1, mpi: {runLauncherAsNode: true}}, template: {spec: {replicatedJobs: [*launcher, *node]}}}}
    object:
      spec.trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 3}}}
    expect:
      warnings:
        - 'TrainJob "train" will never start: it needs 9 nvidia.com/gpu at once (1 Pod x 3 + 2 Pods x 3), and ClusterQueue "research" can give at most 8 in flavor "a100"; ask for less, or raise the quota'
