way sdkv2
schema
  id string computed use-state
  b list block
    a string optional absent-is replace
apply {b: [{a: usual}]}
apply {}
