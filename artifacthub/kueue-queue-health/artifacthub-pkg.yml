# Written by `make generate`. Do not edit.
version: "0.2.0"
name: kueue-queue-health
displayName: Kueue queue health
createdAt: "2026-12-26T00:00:00Z"
description: >-
  Warns of a ClusterQueue, LocalQueue or Cohort that can admit nothing, and says
  why
license: Apache-2.0
containersImages:
- name: policy
  image: registry.invalid/batchwarden/kueue-queue-health:v0.2.0
keywords:
- kueue
- batch
- queue
- quota
- inactive
provider:
  name: batchwarden
install: |
  batchwarden's Helm chart installs this policy with its match conditions and grants:

  ```sh
  helm install batchwarden ./chart --set registry=registry.invalid/batchwarden --set policies.kueue-queue-health.enabled=true
  ```

  To write a ClusterAdmissionPolicy of your own:

  ```sh
  kwctl pull registry://registry.invalid/batchwarden/kueue-queue-health:v0.2.0
  kwctl scaffold manifest -t ClusterAdmissionPolicy registry://registry.invalid/batchwarden/kueue-queue-health:v0.2.0
  ```
annotations:
  kubewarden/mutation: "false"
  kubewarden/resources: ClusterQueue, Cohort, LocalQueue
  kubewarden/rules: |
    - apiGroups:
      - kueue.x-k8s.io
      apiVersions:
      - v1beta1
      - v1beta2
      resources:
      - clusterqueues
      - localqueues
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kueue.x-k8s.io
      apiVersions:
      - v1beta1
      - v1beta2
      resources:
      - cohorts
      operations:
      - CREATE
      - UPDATE
  kubewarden/contextAwareResources: |
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
    - apiVersion: kueue.x-k8s.io/v1beta1
      kind: ClusterQueue
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: Cohort
    - apiVersion: kueue.x-k8s.io/v1beta1
      kind: Cohort
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
    - apiVersion: kueue.x-k8s.io/v1beta1
      kind: ResourceFlavor
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: AdmissionCheck
    - apiVersion: kueue.x-k8s.io/v1beta1
      kind: AdmissionCheck
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: Topology
    - apiVersion: kueue.x-k8s.io/v1beta1
      kind: Topology
    - apiVersion: v1
      kind: Namespace
  kubewarden/questions-ui: |
    questions: []
