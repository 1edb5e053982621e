way sdkv2
schema
  id string computed use-state
  a set block replace-if-known
    name string required
    a string optional mask-rule
apply {a: [{a: secret-aa, name: aa}]}
import
apply {a: [{name: aa}]}
