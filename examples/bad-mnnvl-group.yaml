# Denied: a group's name must be a DNS label.
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata:
  name: inference
  annotations:
    grove.io/mnnvl-group: Rack_A
spec:
  replicas: 1
  template:
    cliques:
      - name: worker
        spec:
          roleName: worker
          replicas: 2
          podSpec:
            containers:
              - name: main
                image: registry.example/inference:1
                resources:
                  limits:
                    nvidia.com/gpu: 4
