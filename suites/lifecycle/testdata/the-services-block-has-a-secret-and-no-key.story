way sdkv2
schema
  id string computed use-state
  a set block service-adds
    name string required replace-if-known
    a string optional mask-rule
apply {}
apply {a: [{name: implied}]}
