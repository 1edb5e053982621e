way sdkv2
schema
  id string computed use-state
  b list block by-key
    name string required
    b string-map optional-computed replace-if-known
apply {b: [{name: aa}]}
apply {b: [{name: dd}]}
