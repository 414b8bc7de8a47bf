# Every module has the same limits, and the same way out of them.
users:
  alice: {username: alice}
  collector: {username: "system:serviceaccount:kube-system:generic-garbage-collector"}
anchors:
  - &past-the-limit
    spec.template.cliques: {$repeat: 100001, item: null}
  - &refused
    code: 400
    deny: "malformed request: request.object.spec.template.cliques must be shorter: a policy reads at most 100,000 list items"
objects:
  set:
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata:
      name: infer
      namespace: team
      annotations: {grove.io/mnnvl-group: a}
      finalizers: [zoo.test/one, zoo.test/two]
      ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: uid-1}]
    spec: {replicas: 1}
cases:
  - name: the old and the new object each have the whole limit
    old:
      spec.template.cliques: {$repeat: 50001, item: null}
    object:
      spec.replicas: 2
    expect: allow
  - name: past the limit, a finalizer can be removed
    old: *past-the-limit
    object:
      metadata.finalizers: [zoo.test/two]
    expect: allow
  - name: and the garbage collector can orphan the object
    user: collector
    old: *past-the-limit
    object:
      metadata.ownerReferences: null
    expect: allow
  - name: but a user cannot
    offlineOnly: it is too slow to replay
    old: *past-the-limit
    object:
      metadata.ownerReferences: null
    expect: *refused
  - name: nor add a finalizer
    offlineOnly: it is too slow to replay
    old: *past-the-limit
    object:
      metadata.finalizers: [zoo.test/three]
    expect: *refused
  - name: nor change more along with it
    offlineOnly: it is too slow to replay
    old: *past-the-limit
    object:
      metadata.finalizers: null
      spec.replicas: 2
    expect: *refused
