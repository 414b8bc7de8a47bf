# The last Kubernetes that does not serve ValidatingAdmissionPolicy as v1, and the Helm before the one in environment.yml.
name: batchwarden-kubernetes-1.29
channels: [conda-forge]
dependencies:
  - kubernetes-helm=3
  - kubernetes-server=1.29
