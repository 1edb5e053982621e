way sdkv2 server
schema
  id string computed use-state
  type string optional
  inner string optional replace-if-known counts-only-while
apply {type: off}
apply {inner: aa, type: !unknown off}
