way server
schema
  id string computed use-state
  b object block
    b string-map optional absent-is-zero replace
apply {}
apply {b: {b: {}}}
