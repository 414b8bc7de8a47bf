# Written by `make generate`. Do not edit.
version: "0.2.0"
name: grove-name-validation
displayName: Grove name validation
createdAt: "2026-12-26T00:00:00Z"
description: >-
  Warns of PodCliqueSets that get no Pods because a name that Grove generates is
  too long
license: Apache-2.0
containersImages:
- name: policy
  image: registry.invalid/batchwarden/grove-name-validation:v0.2.0
keywords:
- grove
- gpu
- names
- resource claims
provider:
  name: batchwarden
install: |
  batchwarden's Helm chart installs this policy with its match conditions and grants:

  ```sh
  helm install batchwarden ./chart --set registry=registry.invalid/batchwarden --set policies.grove-name-validation.enabled=true
  ```

  To write a ClusterAdmissionPolicy of your own:

  ```sh
  kwctl pull registry://registry.invalid/batchwarden/grove-name-validation:v0.2.0
  kwctl scaffold manifest -t ClusterAdmissionPolicy registry://registry.invalid/batchwarden/grove-name-validation:v0.2.0
  ```
annotations:
  kubewarden/mutation: "false"
  kubewarden/resources: PodCliqueSet
  kubewarden/rules: |
    - apiGroups:
      - grove.io
      apiVersions:
      - v1alpha1
      resources:
      - podcliquesets
      operations:
      - CREATE
      - UPDATE
  kubewarden/questions-ui: |
    questions:
    - variable: action
      label: action
      type: enum
      group: Settings
      required: false
      description: "`warn` admits a set with a name that is too long, and warns. `deny` refuses it."
      default: warn
      options:
      - warn
      - deny
