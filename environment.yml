name: batchwarden
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - kubernetes-server=1.34
  - kubernetes-client=1.34
  - etcd
  - kubernetes-helm
  - cosign
  - crane
  - actionlint
