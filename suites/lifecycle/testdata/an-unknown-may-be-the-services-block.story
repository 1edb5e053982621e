way sdkv2
schema
  id string computed use-state
  b set block service-adds replace-if-known
    name string required
apply {}
apply {b: [{name: !unknown implied}]}
