way server
schema
  id string computed use-state
  b set optional-computed use-state
    a string defaulted
    id string computed
  updated string computed
apply {b: [{a: cc}]}
apply {}
