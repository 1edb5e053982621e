way server
schema
  id string computed use-state
  b set block replace
    a set block
      a string optional-computed case-type own-default
apply {b: [{a: [{a: dd}]}]}
apply {b: [{a: [{}]}]}
