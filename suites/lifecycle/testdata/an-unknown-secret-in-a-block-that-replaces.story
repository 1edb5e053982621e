way table
schema
  id string computed use-state
  c object block replace
    secret string write-only
    rotated string computed on-secret-change
apply {c: {}}
apply {c: {secret: !unknown secret-cc}}
