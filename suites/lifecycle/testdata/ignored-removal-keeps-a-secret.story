# The list is removed under ignore_changes, so its secret must stay.
way server table
schema
  id string computed use-state
  user list optional by-key
    name string required
    secret string write-only
    rotated string computed on-secret-change
apply {user: [{name: ann, secret: secret-one}]}
apply ignore=user {}
