way sdkv2
schema
  id string computed use-state
  a set block
    name string required
    a list block
      a string optional case-rule
      id string computed
apply {a: [{a: [{}, {a: cc}], name: cc}, {a: [{a: cc}, {}], name: bb}]}
apply {a: [{a: [{}, {a: cc}], name: cc}, {a: !unknown [{a: cc}, {}], name: bb}]}
