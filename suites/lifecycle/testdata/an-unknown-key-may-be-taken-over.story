# The element may be one that the service has, so nothing certainly changes.
way server table sdkv2
schema
  id string computed use-state
  a list block by-key managed-elements
    name string required
    type string optional replace-if-known
    aliased string optional answered-in
    twin string computed is-twin
apply {a: [{name: aa, type: on}]}
import
apply {a: [{name: !unknown aa, type: on}]}
