way server
schema
  id string computed use-state
  a list optional replace
    secret string write-only
    rotated string computed on-secret-change
apply ignore=a[0].secret {a: [{secret: secret-cc}]}
