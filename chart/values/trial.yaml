# A trial: no policy refuses anything, and an outage of the policy server stops nothing.
policies:
  # It never refuses. In monitor mode it would set no label, and so leave managed-label-guard nothing to see.
  job-label-mutation: {mode: protect, failurePolicy: Ignore}
  kueue-job-defaults: {mode: monitor, failurePolicy: Ignore}
  kueue-job-validation: {mode: monitor, failurePolicy: Ignore}
  kueue-pod-defaults: {mode: monitor, failurePolicy: Ignore}
  kueue-pod-validation: {mode: monitor, failurePolicy: Ignore}
  kueue-queue-defaults: {mode: monitor, failurePolicy: Ignore}
  kueue-queue-validation: {mode: monitor, failurePolicy: Ignore}
  kueue-quota-guard: {mode: monitor, failurePolicy: Ignore}
  kueue-workload-validation: {mode: monitor, failurePolicy: Ignore}
  managed-label-guard: {mode: monitor, failurePolicy: Ignore}
  managed-pod-gate: {mode: monitor, failurePolicy: Ignore}
  mnnvl-group-validation: {mode: monitor, failurePolicy: Ignore}
