way server
schema
  id string computed use-state
  b set block
    a string defaulted
    b string-map optional-computed
apply {b: [{}, {a: aa}]}
