way sdkv2
schema
  id string computed use-state
  b list block
    a list block by-key
      name string required
      aliased string optional answered-in
      twin string computed is-twin
apply {b: [{a: [{name: bb}]}]}
apply fail-before {b: [{a: [{aliased: dd, name: bb}]}]}
apply {b: [{a: [{aliased: dd, name: bb}, {aliased: bb, name: dd}]}]}
