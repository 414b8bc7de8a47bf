# Labelled when the trusted writer creates it. On a hub, anybody else gets no Pods for it.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example/migrate:1
