way plain
schema
  id string computed use-state
  b set optional replace-if-known
    a set optional
      name string optional
      id string computed use-non-null-state
    b string optional
apply {b: [{a: [{}, {name: cc}], b: bb}]}
drift 0
apply {b: [{a: [{}, {name: cc}]}]}
apply {b: [{a: [{}, {name: cc}], b: bb}]}
