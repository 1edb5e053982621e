way server
schema
  id string computed use-state
  type string optional
  a string optional filled-while-set
apply {a: aa, type: on}
apply {type: on}
