# A TrainJob's pod sets, which come from its runtime.
anchors:
  - &template {spec: {containers: [{name: main, image: "app:1"}]}}
  - &queued {name: train, namespace: team, labels: {kueue.x-k8s.io/queue-name: gpu}}
  - &runtime
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
    metadata: {name: torch}
    spec: &runtime-spec
      mlPolicy: {numNodes: 2}
      template:
        spec:
          replicatedJobs:
            - name: node
              template:
                metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                spec: {template: *template}
  - &local-runtime {<<: *runtime, kind: TrainingRuntime, metadata: {name: torch, namespace: team}}
  - &mpi-runtime
    <<: *runtime
    spec:
      mlPolicy: {mpi: {runLauncherAsNode: true}}
      template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: *template}}}]}}
objects:
  TrainJob:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    metadata: *queued
    spec: {runtimeRef: {name: torch}}

cases:
  - name: "train-runtime: it must exist"
    lookups: ["trainer.kubeflow.org/v1alpha1/ClusterTrainingRuntime torch"]
    expect:
      deny: 'spec.runtimeRef.name: Not found: "torch"'
      code: 422
  - name: "train-runtime: a namespaced one is found"
    context: [*local-runtime]
    object:
      spec.runtimeRef.kind: TrainingRuntime
    expect: allow
  - name: "train-runtime: a cluster-wide one does not stand in for it"
    context: [*runtime]
    object:
      spec.runtimeRef.kind: TrainingRuntime
    expect:
      deny: 'spec.runtimeRef.name: Not found: "torch"'
      code: 422
  - name: "train-runtime: no other kind is looked up"
    lookups: []
    object:
      spec.runtimeRef.kind: Secret
    expect:
      deny: 'spec.runtimeRef.name: Not found: "torch"'
      code: 422
  - name: "train-runtime: offline it need not be given"
    partialCluster: true
    expect: allow
  - name: "train-runtime: a job that is being deleted needs none"
    lookups: []
    old:
      metadata.deletionTimestamp: "2026-01-01T00:00:00Z"
      metadata.finalizers: [example.com/hold]
    object:
      metadata.finalizers: null
    expect: allow
  - name: "tas-size-max: the runtime gives the number of nodes"
    context: [*runtime]
    object:
      spec.runtimePatches: [{manager: example.com/team, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "3"}}}}}}]}}}}]
    expect:
      deny: "job[node].metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
  - name: "tas-size-max: the job's own number comes first"
    context: [*runtime]
    object:
      spec.runtimePatches: [{manager: example.com/team, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "3"}}}}}}]}}}}]
      spec.trainer.numNodes: 3
    expect: allow
  - name: "tas-size-max: a later patch overrides an earlier one"
    context: [*runtime]
    object:
      spec.runtimePatches: [{manager: example.com/team, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "3"}}}}}}]}}}}, {manager: example.com/admin, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "2"}}}}}}]}}}}]
    expect: allow
  - name: "tas-size-max: an MPI launcher may be one of the nodes"
    context: [*mpi-runtime]
    object:
      spec.runtimePatches: [{manager: example.com/team, trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "3"}}}}}}]}}}}]
      spec.trainer.numNodes: 3
    expect:
      deny: "job[node].metadata.annotations[kueue.x-k8s.io/podset-slice-size]: Invalid value: 3: a slice may not be larger than the Pod count, 2"
      code: 422
