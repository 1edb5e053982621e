way sdkv2
schema
  id string computed use-state
  c list block suppressed
    level string optional
apply {c: [{level: dd}]}
apply {}
