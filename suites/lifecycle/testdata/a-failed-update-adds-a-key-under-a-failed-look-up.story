way table sdkv2
schema
  id string computed use-state
  labels string-map optional looked-up managed-keys
apply {}
apply fail-after look-up-fails {labels: {x: aa}}
apply {}
