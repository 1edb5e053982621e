way server
schema
  id string computed use-state
  a map optional replace
    secret string write-only
    rotated string computed on-secret-change
apply ignore=a["x"].secret {a: {x: {secret: secret-cc}}}
