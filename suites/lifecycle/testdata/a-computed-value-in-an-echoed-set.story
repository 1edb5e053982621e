way sdkv2
schema
  id string computed use-state
  a list block by-key
    name string required
    a set block
      name string required
      type string optional replace
      b string optional-computed reset-to-known
apply {a: [{name: bb}, {a: [{name: bb, type: on}], name: dd}]}
apply no-refresh {a: [{name: bb}, {a: [{name: bb, type: on}], name: dd}]}
