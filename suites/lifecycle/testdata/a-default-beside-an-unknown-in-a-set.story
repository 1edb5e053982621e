way sdkv2
schema
  id string computed use-state
  c set block
    name string required
    a string defaulted replace-if-known case-rule
apply {c: [{name: bb}]}
apply {c: [{name: !unknown bb}]}
