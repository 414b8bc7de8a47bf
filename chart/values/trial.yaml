# A trial: no policy refuses anything, and an outage of the policy server stops nothing.
policies:
  # It never refuses. In monitor mode it would set no label, and so leave the guard and the gate nothing to see.
  job-label-mutation: {mode: protect, failurePolicy: Ignore}
  kueue-job-defaults: &watching {mode: monitor, failurePolicy: Ignore}
  kueue-job-validation: *watching
  kueue-pod-defaults: *watching
  kueue-pod-validation: *watching
  kueue-queue-defaults: *watching
  kueue-queue-validation: *watching
  kueue-quota-guard: *watching
  kueue-workload-validation: *watching
  managed-label-guard: *watching
  managed-pod-gate: *watching
  mnnvl-group-validation: *watching
