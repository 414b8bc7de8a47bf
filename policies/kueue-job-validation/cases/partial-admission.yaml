# Jobs that may start with fewer Pods.
objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train, namespace: team}
    spec:
      template: &template
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "app:1"}]
  mpi:
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: {name: train, namespace: team}
    spec:
      mpiReplicaSpecs:
        Launcher: {replicas: 1, template: *template}
        Worker: {replicas: 4, template: *template}
cases:
  # Partial admission
  - name: "job-min-parallelism: 1 passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "1"
    expect: allow
  - name: "job-min-parallelism: one below the Pod count passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "3"
    expect: allow
  - name: "job-min-parallelism: a plus sign passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "+2"
    expect: allow
  - name: "job-min-parallelism: a number whose low 32 bits are in range passes"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4294967298"
    expect: allow
  - name: "job-min-parallelism: 0 is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "0"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "0": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: the Pod count is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: a word is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "half"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "half": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: an empty value is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: ""
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: fewer completions lower the Pod count"
    object:
      spec.parallelism: 4
      spec.completions: 2
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "2": must be an integer above 0 and below the Pod count, 2'
  - name: "job-min-parallelism: more completions do not raise it"
    object:
      spec.parallelism: 4
      spec.completions: 9
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: parallelism defaults to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "1"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "1": must be an integer above 0 and below the Pod count, 1'
  - name: "job-min-parallelism: an elastic Job is refused"
    object:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      metadata.annotations[kueue.x-k8s.io/elastic-job]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "2": may not be set on an elastic Job'
  - name: "job-min-parallelism: Kueue can start the Job at its minimum"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      spec.suspend: true
    object:
      spec.parallelism: 2
      spec.suspend: false
    expect: allow
  - name: "job-min-parallelism: a changed value is judged again"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "4"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: Invalid value: "4": must be an integer above 0 and below the Pod count, 4'
  - name: "job-min-parallelism: adding an empty value is no change"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: ""
    expect: allow
  - name: "job-min-parallelism: an MPIJob is not held to it"
    base: mpi
    object:
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: half
    expect: allow
  - name: "job-parallelism-frozen: a suspended Job can be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      spec.suspend: true
    object:
      spec.parallelism: 6
    expect: allow
  - name: "job-parallelism-frozen: a Job that is still stopping can be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
      metadata.annotations[kueue.x-k8s.io/stopping]: "true"
      spec.suspend: true
    object:
      spec.parallelism: 6
    expect: allow
  - name: "job-parallelism-frozen: a running Job can be scaled as it gains the annotation"
    old:
      spec.parallelism: 4
    object:
      spec.parallelism: 6
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    expect: allow
  - name: "job-parallelism-frozen: a running Job cannot be scaled"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      spec.parallelism: 6
    expect:
      code: 422
      deny: 'spec.parallelism: Forbidden: suspend the Job first, since it has kueue.x-k8s.io/job-min-parallelism'
  - name: "job-parallelism-frozen: dropping the annotation and suspending at once does not help"
    old:
      spec.parallelism: 4
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: "2"
    object:
      spec.parallelism: 6
      metadata.annotations[kueue.x-k8s.io/job-min-parallelism]: null
      spec.suspend: true
    expect:
      code: 422
      deny: 'spec.parallelism: Forbidden: suspend the Job first, since it has kueue.x-k8s.io/job-min-parallelism'
  - name: "job-sync-format: true needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "true": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: True needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "True"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "True": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: TRUE needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "TRUE"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "TRUE": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: t needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "t"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "t": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: T needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "T"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "T": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: 1 needs an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "1"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "1": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: false passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: False passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "False"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: FALSE passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "FALSE"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: f passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "f"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: F passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "F"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: 0 passes on any Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "0"
      spec.parallelism: 4
    expect: allow
  - name: "job-sync-format: true passes on an Indexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
    expect: allow
  - name: "job-sync-format: true is refused on a NonIndexed Job"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: NonIndexed
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "true": needs spec.completionMode to be Indexed'
  - name: "job-sync-format: another spelling is refused"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "tRUE"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Invalid value: "tRUE": must be true or false'
  - name: "job-sync-equal: equal counts pass"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    expect: allow
  - name: "job-sync-equal: more completions are refused"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 5
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 5: must equal spec.parallelism, 4, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: parallelism defaults to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.completions: 2
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 2: must equal spec.parallelism, 1, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: completions default to 1"
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 2
    offlineOnly: an Indexed Job needs completions
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 1: must equal spec.parallelism, 2, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-equal: an update is held to it"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      spec.parallelism: 3
    expect:
      code: 422
      deny: 'spec.completions: Invalid value: 4: must equal spec.parallelism, 3, while kueue.x-k8s.io/job-completions-equal-parallelism is true'
  - name: "job-sync-immutable: it can change as the Job is suspended"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.suspend: true
    expect: allow
  - name: "job-sync-immutable: it can change as the Job starts"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
      spec.suspend: true
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
      spec.suspend: false
    expect: allow
  - name: "job-sync-immutable: it can be spelled anew"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "1"
    expect: allow
  - name: "job-sync-immutable: false is the same as absent"
    old: {}
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "false"
    expect: allow
  - name: "job-sync-immutable: a running Job cannot drop it"
    old:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
      spec.completionMode: Indexed
      spec.parallelism: 4
      spec.completions: 4
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: null
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Forbidden: may not change while the Job runs'
  - name: "job-sync-immutable: a running Job cannot gain it"
    old:
      spec.completionMode: Indexed
    object:
      metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: "true"
    expect:
      code: 422
      deny: 'metadata.annotations[kueue.x-k8s.io/job-completions-equal-parallelism]: Forbidden: may not change while the Job runs'
