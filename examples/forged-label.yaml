# Denied: only a trusted writer may set the managed label.
apiVersion: batch/v1
kind: Job
metadata:
  name: miner
  labels:
    fleet.azure.com/reconcile: managed
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example/miner:1
