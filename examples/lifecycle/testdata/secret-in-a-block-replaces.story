# A write-only secret is the only change inside a block that replaces.
way server table sdkv2
schema
  id string computed use-state
  login list block replace-if-known
    secret string write-only
    rotated string computed on-secret-change
apply {login: [{secret: secret-one}]}
apply {login: [{}]}
