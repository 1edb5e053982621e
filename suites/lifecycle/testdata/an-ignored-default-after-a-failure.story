way sdkv2
schema
  id string computed use-state
  logging list block absent-is
    level string optional
apply {logging: [{}]}
apply fail-after {}
apply ignore=logging[0].level {logging: [{}, {}]}
