# Elements move in a keyed list. Each keeps its ID and its secret, and nothing is replaced.
way server table sdkv2
schema
  id string computed use-state
  user list block by-key
    name string required
    zone string optional replace
    password string required mask-rule
    id string computed
apply {user: [{name: ann, zone: east, password: secret-ann}, {name: bob, zone: west, password: secret-bob}]}
apply {user: [{name: bob, zone: west, password: secret-bob}, {name: ann, zone: east, password: secret-ann}]}
apply {user: [{name: eve, password: secret-eve}, {name: bob, zone: west, password: secret-bob}, {name: ann, zone: east, password: secret-ann}]}
