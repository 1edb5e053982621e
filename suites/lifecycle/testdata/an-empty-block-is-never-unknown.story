way table
schema
  id string computed use-state
  a object block unknown-replaces
    a string optional
apply {}
apply {a: !unknown {}}
