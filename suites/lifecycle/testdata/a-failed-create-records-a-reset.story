way server
schema
  id string computed use-state
  b string-map optional-computed reset
apply fail-create {b: {}}
apply {}
