way server
schema
  id string computed use-state
  a string-list optional-computed looked-up service-adds reset
  secret string write-only
  rotated string computed on-secret-change
  group string optional
apply look-up-fails-late {}
apply {group: dd}
