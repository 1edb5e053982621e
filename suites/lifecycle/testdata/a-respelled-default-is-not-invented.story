way sdkv2-resource
schema
  id string computed use-state
  a string optional-computed reset-to-known case-rule
apply {a: dd}
apply fail-before {}
