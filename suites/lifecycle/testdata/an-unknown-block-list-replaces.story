way sdkv2
schema
  id string computed use-state
  a set block
    name string required
  b list block unknown-replaces
    b list block
      name string optional
apply {b: [{}]}
apply {a: [{name: bb}], b: [{b: !unknown []}]}
