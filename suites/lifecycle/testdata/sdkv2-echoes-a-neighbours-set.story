way sdkv2
schema
  id string computed use-state
  a list block by-two-keys
    name string required
    type string required
    a set block
      name string required
      a string optional ignore-answer
      id string computed
apply {a: [{a: [{a: cc, name: aa}], name: aa, type: on}, {name: cc, type: off}]}
