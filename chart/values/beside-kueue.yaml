# Keeps the policies that repeat Kueue's webhooks off, even if those webhooks are missing while Helm looks.
policies:
  kueue-job-defaults: {enabled: false}
  kueue-job-validation: {enabled: false}
  kueue-pod-defaults: {enabled: false}
  kueue-pod-validation: {enabled: false}
  kueue-queue-defaults: {enabled: false}
  kueue-queue-validation: {enabled: false}
  kueue-workload-validation: {enabled: false}
