way server
schema
  id string computed use-state
  a set optional
    name string optional case-type
    a string optional-computed case-type use-state
apply {a: [{}, {name: aa}]}
apply {a: [{a: DD, name: aa}, {name: aa}]}
apply {a: [{a: bb, name: aa}, {name: aa}]}
