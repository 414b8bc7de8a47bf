# For a cluster whose Kueue has no admission webhooks. Copy the settings from Kueue's configuration.
policies:
  kueue-job-defaults:
    settings: &kueue
      manageJobsWithoutQueueName: false
  kueue-job-validation: {settings: *kueue}
  kueue-pod-defaults: {enabled: true, settings: *kueue}
  kueue-pod-validation: {enabled: true, settings: *kueue}
