# The last Kubernetes that does not serve ValidatingAdmissionPolicy as v1.
name: batchwarden-kubernetes-1.29
channels: [conda-forge]
dependencies:
  - kubernetes-server=1.29
