way sdkv2
schema
  id string computed use-state
  b string optional replace-if-known not-from-null mask-rule
apply {}
apply fail-after {b: secret-cc}
apply {}
