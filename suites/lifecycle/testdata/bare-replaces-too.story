way plain
schema
  id string computed use-state
  a set block replace
    a set optional
      id string computed
apply {a: [{a: [{}]}]}
apply {a: [{a: [{}]}]}
