# No record has the secret of someone else's element, so nothing says that it changes.
way server table sdkv2
schema
  id string computed use-state
  user list block by-key managed-elements
    name string required
    password string optional replace-if-known mask-rule handles-masks
apply {}
others-act
apply {user: [{name: dd, password: secret-aa}]}
