way sdkv2
schema
  id string computed use-state
  a set block service-adds looked-up
    name string required
    a set block
      name string required
      type string optional
      b string optional absent-is
apply {a: [{a: [{name: aa, type: on}, {b: bb, name: cc}], name: bb}]}
apply look-up-fails {a: [{a: [{name: aa, type: on}, {b: bb, name: cc}], name: !unknown bb}]}
