# A write-only secret is the only change inside a block that replaces.
way server table sdkv2
schema
  id string computed use-state
  login list block by-key replace-if-known
    name string required
    secret string write-only
    rotated string computed on-secret-change
apply {login: [{name: ann, secret: secret-one}]}
apply {login: [{name: ann}]}
