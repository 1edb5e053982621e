# A hand-written modifier keeps a digest in private state, and plans a known value when it differs.
way server table
schema
  id string computed use-state
  token string write-only
  version string computed digest-known
apply {token: secret-old}
apply {token: secret-new}
