way sdkv2
schema
  id string computed use-state
  a list block by-key
    name string required
    a string optional replace-if-known
apply {a: [{a: aa, name: cc}]}
apply {a: [{name: !unknown aa}]}
