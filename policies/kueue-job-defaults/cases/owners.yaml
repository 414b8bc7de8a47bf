# Whether a job's owners make it wait.
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: team}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "app:1"}]
anchors:
  - &suspend {op: add, path: /spec/suspend, value: true}
  - &batch-namespace {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {batch: "yes"}}}
  - &by-label {managedJobsNamespaceSelector: {matchLabels: {batch: "yes"}}}
  - &all-by-label {<<: *by-label, manageJobsWithoutQueueName: true}
  - &by-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-parent, controller: true}
  - &queued-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
  - &plain-mpi {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent}}
  - &owner-1 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o1, namespace: team, uid: uid-o1, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o2, uid: uid-o2, controller: true}]}}
  - &owner-2 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o2, namespace: team, uid: uid-o2, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o3, uid: uid-o3, controller: true}]}}
  - &owner-3 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o3, namespace: team, uid: uid-o3, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o4, uid: uid-o4, controller: true}]}}
  - &owner-4 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o4, namespace: team, uid: uid-o4, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o5, uid: uid-o5, controller: true}]}}
  - &owner-5 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o5, namespace: team, uid: uid-o5, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o6, uid: uid-o6, controller: true}]}}
  - &owner-6 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o6, namespace: team, uid: uid-o6, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o7, uid: uid-o7, controller: true}]}}
  - &owner-7 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o7, namespace: team, uid: uid-o7, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o8, uid: uid-o8, controller: true}]}}
  - &owner-8 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o8, namespace: team, uid: uid-o8, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o9, uid: uid-o9, controller: true}]}}
  - &owner-9 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o9, namespace: team, uid: uid-o9, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o10, uid: uid-o10, controller: true}]}}
  - &owner-10 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o10, namespace: team, uid: uid-o10, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o11, uid: uid-o11, controller: true}]}}
  - &owner-11 {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: o11, namespace: team, uid: uid-o11, labels: {kueue.x-k8s.io/queue-name: gpu}}}
cases:
  # Suspension: owners
  - name: "job-suspend: a queued MPIJob's launcher is left alone"
    object:
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent]
    expect: allow
  - name: "job-suspend: a launcher with a queue label of its own is left alone"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect: allow
  - name: "job-suspend: an owner without a queue does not stand in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*plain-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an owner with an empty queue does not stand in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: ""}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: under manageJobsWithoutQueueName any enabled owner stands in"
    settings: *all-by-label
    object:
      metadata.ownerReferences: [*by-mpi]
    context: [*plain-mpi, *batch-namespace]
    lookups: [kubeflow.org/v2beta1/MPIJob parent]
    expect: allow
  - name: "job-suspend: an owner whose integration is off does not stand in"
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: only the controller counts"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-parent, controller: false}]
    context: [*queued-mpi]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: the controller need not come first"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: other, uid: uid-other, controller: false}, *by-mpi]
    context: [*queued-mpi]
    expect: allow
  - name: "job-suspend: an object with another UID is not the owner"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: parent, uid: uid-earlier, controller: true}]
    context: [*queued-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an owner of another version is unknown"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: MPIJob, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: the walk passes through a ReplicaSet"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: uid-web-1, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: team, uid: uid-web-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team, uid: uid-web, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    lookups:
      - apps/v1/ReplicaSet web-1
      - apps/v1/Deployment web
      - kueue.x-k8s.io/v1beta2/LocalQueue gpu
    expect: allow
  - name: "job-suspend: a ReplicaSet does not stand in itself"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: uid-web-1, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: team, uid: uid-web-1, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: a queued owner stands in below one without a queue"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team, uid: uid-web}}
    expect: allow
  - name: "job-suspend: a queued Job stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: batch/v1, kind: Job, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayJob stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayCluster stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued RayService stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayService, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: ray.io/v1, kind: RayService, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued JobSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued AppWrapper stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued TrainJob stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued Pod stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued StatefulSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued LeaderWorkerSet stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued TFJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/tfjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued PyTorchJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/pytorchjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued PaddleJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/paddlejob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PaddleJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: PaddleJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued XGBoostJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/xgboostjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: XGBoostJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued JAXJob stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, kubeflow.org/jaxjob]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: JAXJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: JAXJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a queued SparkApplication stands in once it is enabled"
    settings: {integrations: {frameworks: [batch/job, sparkoperator.k8s.io/sparkapplication]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: a TFJob is not enabled by default"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: kubeflow.org/v1, kind: TFJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    lookups: [kubeflow.org/v1/TFJob parent, kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: deployment enables Pods too"
    settings: {integrations: {frameworks: [batch/job, deployment]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: statefulset enables Pods too"
    settings: {integrations: {frameworks: [batch/job, statefulset]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: leaderworkerset.x-k8s.io/leaderworkerset enables Pods too"
    settings: {integrations: {frameworks: [batch/job, leaderworkerset.x-k8s.io/leaderworkerset]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: batch/job alone does not enable Pods"
    settings: {integrations: {frameworks: [batch/job]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: v1, kind: Pod, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect:
      patch:
        - *suspend
  - name: "job-suspend: deployment enables nothing but Pods"
    settings: {integrations: {frameworks: [batch/job, deployment]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [*by-mpi]
    context: [*queued-mpi]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework stands in"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    context:
      - {apiVersion: example.com/v1, kind: Pipeline, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}}}
    expect: allow
  - name: "job-suspend: an external framework is matched by version"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v2, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework is matched by kind"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Stage, name: parent, uid: uid-parent, controller: true}]
    lookups: [kueue.x-k8s.io/v1beta2/LocalQueue gpu]
    expect:
      patch:
        - *suspend
  - name: "job-suspend: an external framework needs its own grant"
    settings: {integrations: {externalFrameworks: [Pipeline.v1.example.com]}}
    object:
      metadata.ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: parent, uid: uid-parent, controller: true}]
    offlineOnly: the answer depends on the grants of the deployment
    expect:
      code: 500
      deny: 'cannot look up example.com/v1 Pipeline "parent": add {apiVersion: example.com/v1, kind: Pipeline} to the policy''s contextAwareResources'
  - name: "job-suspend: a missing owner is refused, even without a queue"
    object:
      metadata.ownerReferences: [*by-mpi]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" does not exist'
  - name: "job-suspend: a missing owner is refused above a queued one"
    object:
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, labels: {kueue.x-k8s.io/queue-name: gpu}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-web, controller: true}]}}
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 Deployment "web" does not exist'
  - name: "job-suspend: an owner of a kind that is not served is refused"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: notServed}]
    offlineOnly: the fault is staged
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" does not exist'
  - name: "job-suspend: an invalid owner name is never looked up"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ../x, uid: uid-x, controller: true}]
    lookups: []
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "../x" does not exist'
  - name: "job-suspend: an owner named like an error is just missing"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: forbidden-403, uid: uid-forbidden-403, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "forbidden-403" does not exist'
  - name: "job-suspend: a forbidden owner named like an error is not missing"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: not-found-404, uid: uid-not-found-404, controller: true}]
    lookupFaults: [{kind: MPIJob, fault: forbidden}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "not-found-404": grant the policy server''s service account the RBAC verb get on that kind'
  - name: "job-suspend: undecided when the network fails the MPIJob lookup"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: failed}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "parent": ServiceError: client error (Connect)'
  - name: "job-suspend: undecided when the policy is not granted the MPIJob lookup"
    object:
      metadata.ownerReferences: [*by-mpi]
    lookupFaults: [{kind: MPIJob, fault: notGranted}]
    offlineOnly: the fault is staged
    expect:
      code: 500
      deny: 'cannot look up kubeflow.org/v2beta1 MPIJob "parent": add {apiVersion: kubeflow.org/v2beta1, kind: MPIJob} to the policy''s contextAwareResources'
  - name: "job-suspend: a cycle is refused as soon as it closes"
    object:
      metadata.ownerReferences: [*by-mpi]
    context:
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: parent, namespace: team, uid: uid-parent, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: other, uid: uid-other, controller: true}]}}
      - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, metadata: {name: other, namespace: team, uid: uid-other, ownerReferences: [*by-mpi]}}
    lookups: [kubeflow.org/v2beta1/MPIJob parent, kubeflow.org/v2beta1/MPIJob other]
    offlineOnly: the UIDs of a cycle cannot be known before its objects exist
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "parent" is its own ancestor'
  - name: "job-suspend: a tenth owner stands in"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o2, uid: uid-o2, controller: true}]
    context: [*owner-2, *owner-3, *owner-4, *owner-5, *owner-6, *owner-7, *owner-8, *owner-9, *owner-10, *owner-11]
    expect: allow
  - name: "job-suspend: an eleventh owner is refused"
    object:
      metadata.labels[kueue.x-k8s.io/queue-name]: gpu
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: o1, uid: uid-o1, controller: true}]
    context: [*owner-1, *owner-2, *owner-3, *owner-4, *owner-5, *owner-6, *owner-7, *owner-8, *owner-9, *owner-10, *owner-11]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v2beta1 MPIJob "o11" is more than 10 owners away'

  # With no context, only metadata.yml grants these kinds
  - name: "job-suspend: a missing Job is refused"
    object:
      metadata.ownerReferences: [{apiVersion: batch/v1, kind: Job, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner batch/v1 Job "parent" does not exist'
  - name: "job-suspend: a missing RayJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayJob "parent" does not exist'
  - name: "job-suspend: a missing RayCluster is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayCluster "parent" does not exist'
  - name: "job-suspend: a missing RayService is refused"
    object:
      metadata.ownerReferences: [{apiVersion: ray.io/v1, kind: RayService, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner ray.io/v1 RayService "parent" does not exist'
  - name: "job-suspend: a missing JobSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner jobset.x-k8s.io/v1alpha2 JobSet "parent" does not exist'
  - name: "job-suspend: a missing AppWrapper is refused"
    object:
      metadata.ownerReferences: [{apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner workload.codeflare.dev/v1beta2 AppWrapper "parent" does not exist'
  - name: "job-suspend: a missing TrainJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner trainer.kubeflow.org/v1alpha1 TrainJob "parent" does not exist'
  - name: "job-suspend: a missing Pod is refused"
    object:
      metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner v1 Pod "parent" does not exist'
  - name: "job-suspend: a missing StatefulSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 StatefulSet "parent" does not exist'
  - name: "job-suspend: a missing LeaderWorkerSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner leaderworkerset.x-k8s.io/v1 LeaderWorkerSet "parent" does not exist'
  - name: "job-suspend: a missing ReplicaSet is refused"
    object:
      metadata.ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner apps/v1 ReplicaSet "parent" does not exist'
  - name: "job-suspend: a missing TFJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: TFJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 TFJob "parent" does not exist'
  - name: "job-suspend: a missing PyTorchJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 PyTorchJob "parent" does not exist'
  - name: "job-suspend: a missing PaddleJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PaddleJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 PaddleJob "parent" does not exist'
  - name: "job-suspend: a missing XGBoostJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: XGBoostJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 XGBoostJob "parent" does not exist'
  - name: "job-suspend: a missing JAXJob is refused"
    object:
      metadata.ownerReferences: [{apiVersion: kubeflow.org/v1, kind: JAXJob, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner kubeflow.org/v1 JAXJob "parent" does not exist'
  - name: "job-suspend: a missing SparkApplication is refused"
    object:
      metadata.ownerReferences: [{apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, name: parent, uid: uid-parent, controller: true}]
    expect:
      code: 422
      deny: 'metadata.ownerReferences: Invalid value: the owner sparkoperator.k8s.io/v1beta2 SparkApplication "parent" does not exist'
