way server
schema
  id string computed use-state
  a set optional
    a list optional
      b string-list optional replace-if-known
apply {a: [{}, {a: [{b: []}]}]}
apply {a: [{}, {a: [{}]}]}
