# For a cluster whose Kueue runs its own webhooks. Ours would only repeat them, and a mutator of ours
# whose settings differ from Kueue's does harm.
jobKinds: [all]
policies:
  kueue-job-defaults: {enabled: false}
  kueue-job-validation: {enabled: false}
  kueue-queue-defaults: {enabled: false}
  kueue-queue-validation: {enabled: false}
  kueue-workload-validation: {enabled: false}
