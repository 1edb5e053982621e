way sdkv2
schema
  id string computed use-state
  c list block
    a string optional replace-if-known looked-up case-rule
apply {c: [{a: bb}]}
apply look-up-fails {c: [{}]}
