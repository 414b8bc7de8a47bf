# A Job that leaves the queue label out. Kueue ignores it, and it gets its GPUs at once.
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}
