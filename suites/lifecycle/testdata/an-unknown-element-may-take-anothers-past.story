way server
schema
  id string computed use-state
  a set block
    a set optional-computed by-key
      name string required
    id string computed
apply {a: [{a: [{name: cc}]}]}
apply {a: [{}, {a: [{name: !unknown cc}]}]}
