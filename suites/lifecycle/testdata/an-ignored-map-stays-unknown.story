way server
schema
  id string computed use-state
  a string optional-computed reset replace
  b map optional
    a string optional
apply {}
apply ignore=b {b: !unknown {y: {a: dd}}}
