way sdkv2
schema
  id string computed use-state
  c list block by-key looked-up managed-elements
    name string required
    a set block
      name string required
      id string computed
    aliased string optional answered-in
    twin string computed is-twin
apply {}
others-act
apply {c: [{a: [{name: cc}], name: bb}]}
