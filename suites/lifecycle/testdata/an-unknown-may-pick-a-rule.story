way sdkv2 server
schema
  id string computed use-state
  type string optional
  inner string optional replace-if-known rule-by
apply {type: on, inner: AA}
apply {inner: aa, type: !unknown on}
