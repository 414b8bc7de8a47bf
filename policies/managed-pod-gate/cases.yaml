users:
  alice: {username: alice, groups: [developers, system:authenticated]}
  writer: {username: aksService, groups: [system:masters, system:authenticated]}
  auditor: {}
  manager: {username: "system:kube-controller-manager"}
  lookalike: {username: "system:serviceaccount:team:job-controller"}
  job-controller: {username: "system:serviceaccount:kube-system:job-controller"}
  replicaset-controller: {username: "system:serviceaccount:kube-system:replicaset-controller"}
  statefulset-controller: {username: "system:serviceaccount:kube-system:statefulset-controller"}
  daemon-set-controller: {username: "system:serviceaccount:kube-system:daemon-set-controller"}
  replication-controller: {username: "system:serviceaccount:kube-system:replication-controller"}
  deployment-controller: {username: "system:serviceaccount:kube-system:deployment-controller"}
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: work, namespace: team}
    spec: &pod-spec
      containers: [{name: main, image: "app:1"}]
  replicaset:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: work, namespace: team}
    spec:
      selector: {matchLabels: {app: work}}
      template: {metadata: {labels: {app: work}}, spec: *pod-spec}
anchors:
  - &managed
    metadata.labels[fleet.azure.com/reconcile]: managed

cases:
  # The label
  - name: job-controller creates a managed Pod
    user: job-controller
    object: *managed
    expect: allow
  - name: replicaset-controller creates a managed Pod
    user: replicaset-controller
    object: *managed
    expect: allow
  - name: deployment-controller creates a managed ReplicaSet
    base: replicaset
    user: deployment-controller
    object: *managed
    expect: allow
  - name: a Pod with no labels gets the policy's message
    user: job-controller
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: other labels do not count
    user: job-controller
    object:
      metadata.labels[app]: work
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: another value does not count
    user: job-controller
    object:
      metadata.labels[fleet.azure.com/reconcile]: Managed
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: an empty value does not count
    user: job-controller
    object:
      metadata.labels[fleet.azure.com/reconcile]: ""
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: a ReplicaSet's template does not count
    base: replicaset
    user: deployment-controller
    object:
      spec.template.metadata.labels[fleet.azure.com/reconcile]: managed
    expect:
      deny: 'this ReplicaSet lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: the label can be chosen
    settings: {labelKey: example.com/owner, labelValue: platform}
    user: job-controller
    object:
      metadata.labels[example.com/owner]: platform
    expect: allow
  - name: and then the default one does not count
    settings: {labelKey: example.com/owner, labelValue: platform}
    user: job-controller
    object: *managed
    expect:
      deny: 'this Pod lacks the label example.com/owner=platform: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403

  # The creator
  - name: a user's bare Pod is refused
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: also with the label
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: so is a trusted writer's
    user: writer
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: and the audit scanner's
    user: auditor
    offlineOnly: every request has a user
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: an account of that name in another namespace is no controller
    user: lookalike
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: deployment-controller creates no Pods
    user: deployment-controller
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: job-controller creates no ReplicaSets
    base: replicaset
    user: job-controller
    object: *managed
    expect:
      deny: 'this ReplicaSet has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: statefulset-controller is not allowed by default
    user: statefulset-controller
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: it can be
    settings: &all {podControllers: [statefulset-controller, daemon-set-controller, replication-controller]}
    user: statefulset-controller
    object: *managed
    expect: allow
  - name: so can daemon-set-controller
    settings: *all
    user: daemon-set-controller
    object: *managed
    expect: allow
  - name: so can replication-controller
    settings: *all
    user: replication-controller
    object: *managed
    expect: allow
  - name: an empty list allows no controller
    settings: {podControllers: []}
    user: job-controller
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: the shared identity creates a managed Pod, whatever the list
    settings: {podControllers: []}
    user: manager
    object: *managed
    expect: allow
  - name: and a managed ReplicaSet
    base: replicaset
    user: manager
    object: *managed
    expect: allow
  - name: but no unlabelled Pod
    user: manager
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: the shared identity can be distrusted
    settings: {trustControllerManager: false}
    user: manager
    object: *managed
    expect:
      deny: 'this Pod has the label fleet.azure.com/reconcile=managed, but its creator is not an allowed controller: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403

  # The namespace
  - name: a kube- namespace is reserved
    object:
      metadata.namespace: kube-public
    expect: allow
  - name: a fleet- namespace is reserved
    base: replicaset
    object:
      metadata.namespace: fleet-system
    expect: allow
  - name: a prefix counts only at the start
    object:
      metadata.namespace: my-fleet-a
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: an empty list reserves nothing
    settings: {reservedNamespacePrefixes: []}
    object:
      metadata.namespace: fleet-system
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403
  - name: an exempt namespace passes
    settings: {exemptNamespaces: [tools, team]}
    expect: allow
  - name: an exemption is an exact name
    settings: {exemptNamespaces: [tea]}
    expect:
      deny: 'this Pod lacks the label fleet.azure.com/reconcile=managed: outside its reserved namespaces, this cluster runs only what controllers create for a trusted writer''s workloads'
      code: 403

  # Requests that are not the gate's
  - name: UPDATE passes
    old: {}
    object:
      metadata.annotations[note]: a
    expect: allow
  - name: DELETE passes
    operation: DELETE
    expect: allow
  - name: a Deployment passes
    base: replicaset
    object:
      kind: Deployment
    expect: allow
  - name: another group's Pod passes
    offlineOnly: no such kind is served
    object:
      apiVersion: example.com/v1
    expect: allow

  # Bad input
  - name: labels that are not a map of strings are malformed
    offlineOnly: the API server does not decode it
    object:
      metadata.labels[version]: 1
    expect:
      deny: 'malformed request: request.object.metadata.labels must be a map of strings'
      code: 400
  - name: another policy's key is refused
    settings: {trustedWriters: []}
    expect:
      invalidSettings: 'trustedWriters: unknown key; the keys are labelKey, labelValue, reservedNamespacePrefixes, exemptNamespaces, podControllers, trustControllerManager'
  - name: a controller that creates no Pods is refused
    settings: {podControllers: [deployment-controller]}
    expect:
      invalidSettings: 'podControllers[0]: "deployment-controller" is not one of replicaset-controller, job-controller, statefulset-controller, daemon-set-controller, replication-controller'
  - name: an exemption is no pattern
    settings: {exemptNamespaces: ["team-*"]}
    expect:
      invalidSettings: 'exemptNamespaces[0]: must be 1 to 63 lower-case letters, digits or ''-'', with a letter or digit at each end'
  - name: a prefix is lower-case
    settings: {reservedNamespacePrefixes: [Kube-]}
    expect:
      invalidSettings: 'reservedNamespacePrefixes[0]: must hold only lower-case letters, digits and ''-'''
  - name: the key must be a label key
    settings: {labelKey: "a b"}
    expect:
      invalidSettings: 'labelKey: must be 1 to 63 letters, digits, ''-'', ''_'' or ''.'', with a letter or digit at each end, after an optional DNS subdomain and ''/'''
  - name: the value is not empty
    settings: {labelValue: ""}
    expect:
      invalidSettings: 'labelValue: must not be empty'
