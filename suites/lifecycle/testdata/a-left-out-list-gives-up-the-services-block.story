way server
schema
  id string computed use-state
  a list optional-computed service-adds
    name string required
apply {a: [{name: implied}]}
apply {}
