way sdkv2
schema
  id string computed use-state
  a list block
    b list block by-key
      name string required
      a set block
        name string required
        a string optional mask-rule
      b string-set optional-computed
apply {a: [{}, {b: [{name: dd}, {a: [{a: secret-dd, name: bb}], b: [dd], name: bb}]}]}
