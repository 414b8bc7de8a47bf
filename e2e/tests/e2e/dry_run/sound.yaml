# Objects that an API server takes. The test damages each of their fields in each way.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {team: vision, example.test/tier: gold}
  annotations: {example.test/owner: Vision team}
  finalizers: [example.test/keep]
spec:
  parallelism: 2
  completions: 4
  completionMode: Indexed
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  activeDeadlineSeconds: 3600
  ttlSecondsAfterFinished: 60
  suspend: true
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: main, operator: In, values: [3, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    metadata: {labels: {app: train}, annotations: {note: any text}}
    spec:
      restartPolicy: Never
      serviceAccountName: trainer
      priorityClassName: low
      runtimeClassName: nvidia
      subdomain: train
      dnsPolicy: ClusterFirst
      terminationGracePeriodSeconds: 5
      imagePullSecrets: [{name: pull}]
      nodeSelector: {accelerator: a100}
      schedulingGates: [{name: example.test/gate}]
      securityContext: {fsGroup: 100, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}, sysctls: [{name: net.core.somaxconn, value: "1024"}]}
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
        - {key: spot, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 30}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 5, preference: {matchExpressions: [{key: ssd, operator: Exists}]}}
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: train}}}
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]
      resourceClaims: [{name: link, resourceClaimTemplateName: link}]
      volumes:
        - {name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
        - {name: data, persistentVolumeClaim: {claimName: data, readOnly: true}}
        - {name: config, configMap: {name: config, defaultMode: 420, items: [{key: a, path: a.txt}]}}
        - {name: key, secret: {secretName: key}}
        - {name: host, hostPath: {path: /scratch, type: Directory}}
      initContainers: [{name: fetch, image: "fetch:1", command: [fetch, --all]}]
      containers:
        - name: main
          image: "app:1"
          imagePullPolicy: IfNotPresent
          args: [--epochs, "3"]
          workingDir: /work
          ports: [{name: dist, containerPort: 29500, protocol: TCP}]
          env:
            - {name: EPOCHS, value: "3"}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: TOKEN, valueFrom: {secretKeyRef: {name: key, key: token}}}
          envFrom: [{configMapRef: {name: config}}]
          resources:
            requests: {cpu: 500m, memory: 1Gi, nvidia.com/gpu: 2}
            limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 2}
            claims: [{name: link}]
          volumeMounts: [{name: shm, mountPath: /dev/shm}, {name: data, mountPath: /data, subPath: set}]
          securityContext: {runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: {add: [IPC_LOCK]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 30 2 * * mon-fri
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 2
      template: {spec: {restartPolicy: OnFailure, containers: [{name: main, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 2
  minReadySeconds: 5
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
  selector: {matchLabels: {app: serve}, matchExpressions: [{key: tier, operator: In, values: [web]}]}
  template:
    metadata: {labels: {app: serve, tier: web}}
    spec:
      containers:
        - name: main
          image: "app:1"
          readinessProbe: {httpGet: {path: /ready, port: http, httpHeaders: [{name: Accept, value: text}]}, periodSeconds: 5}
          livenessProbe: {tcpSocket: {port: 8080}}
          lifecycle: {preStop: {exec: {command: [drain]}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  serviceName: store
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: main, image: "app:1", volumeMounts: [{name: disk, mountPath: /disk}]}]}
  volumeClaimTemplates:
    - metadata: {name: disk}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: shell}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 60
  containers: [{name: main, image: "app:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data: {a: text}
binaryData: {b: dGV4dA==}
immutable: true
---
apiVersion: v1
kind: Secret
metadata: {name: key}
type: Opaque
data: {token: dGV4dA==}
---
apiVersion: v1
kind: Service
metadata: {name: serve}
spec: {selector: {app: serve}, ports: [{name: http, port: 80, targetPort: http}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteMany], volumeMode: Filesystem, resources: {requests: {storage: 1Ti}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: "team:view"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: trainer}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: zoo.test/v1
kind: Widget
metadata: {name: first, labels: {team: vision}}
spec:
  size: 10
  least: 4
  ratio: 0.5
  colour: green
  code: ab-12
  note: text
  since: "2026-01-31T12:00:00Z"
  token: dGV4dA==
  enabled: true
  port: http
  tags: [a, b]
  limits: {cpu: 2}
  extra: {any: {thing: 1}}
  source: {file: a.txt}
  parts: [{name: arm, weight: 3}, {name: arm, side: right}]
status: {phase: Ready}
---
# The rest are judged by upstream's CRDs, where UPSTREAM_CRDS gives them.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohortName: lab
  namespaceSelector: {matchLabels: {tier: research}}
  queueingStrategy: StrictFIFO
  stopPolicy: Hold
  preemption: {reclaimWithinCohort: Any, withinClusterQueue: LowerPriority, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}
  flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor, preference: BorrowingOverPreemption}
  resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
        - name: a100
          resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: "8", borrowingLimit: 4}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
spec:
  topologyName: racks
  nodeLabels: {accelerator: a100}
  nodeTaints: [{key: spot, value: "true", effect: NoSchedule}]
  tolerations: [{key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 30}, {key: gpu, operator: Equal, value: a100}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec: {levels: [{nodeLabel: example.test/rack}, {nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: gpu}
spec: {clusterQueue: research, fairSharing: {weight: 2}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: train}
spec:
  queueName: gpu
  priority: 10
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: low}
  podSets:
    - name: main
      count: 4
      minCount: 2
      template: {spec: {containers: [{name: main, image: "app:1", resources: {requests: {cpu: "1"}}}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  successPolicy: {operator: All}
  replicatedJobs:
    - name: workers
      replicas: 2
      template: {spec: {template: {spec: {containers: [{name: main, image: "app:1"}]}}}}
