way server
schema
  id string computed use-state
  a list optional replace
    id string computed
  secret string write-only
  rotated string computed on-secret-change
apply {a: [{}], secret: secret-bb}
import
apply {a: [{}], secret: secret-bb}
