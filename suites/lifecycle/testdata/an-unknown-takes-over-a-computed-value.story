way sdkv2
schema
  id string computed use-state
  b list block service-adds
    name string required
    id string computed
apply {}
apply {b: [{name: !unknown implied}]}
