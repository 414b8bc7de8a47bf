# The claim template's name is too long whatever the set is called, and Grove's own webhook does not measure it.
- object:
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    spec:
      replicas: 1
      template:
        resourceClaimTemplates:
          - name: a-claim-template-whose-name-leaves-no-room-for-that-of-the-set
            templateSpec: {spec: {devices: {requests: [{name: probe, exactly: {deviceClassName: probe}}]}}}
        resourceSharing:
          - {name: a-claim-template-whose-name-leaves-no-room-for-that-of-the-set, scope: AllReplicas}
        cliques:
          - {name: probe, spec: {roleName: probe, replicas: 1, podSpec: {containers: [{name: probe, image: probe}]}}}
  expect: {rule: generated-name-too-long}
