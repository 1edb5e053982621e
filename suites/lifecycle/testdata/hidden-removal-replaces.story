way sdkv2
schema
  id string computed use-state
  b string optional replace suppressed
apply {b: cc}
apply {}
