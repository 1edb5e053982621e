way table
schema
  id string computed use-state
  c set block
    a string optional case-rule looked-up
  secret string write-only
  rotated string computed on-secret-change
apply {c: [{a: aa}]}
import
apply look-up-fails-late {c: [{a: aa}], secret: secret-bb}
