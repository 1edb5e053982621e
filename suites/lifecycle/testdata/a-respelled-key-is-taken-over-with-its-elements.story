# The inner elements are recorded under the service's spelling of the key.
way server table sdkv2
schema
  id string computed use-state
  a set block by-key managed-elements
    name string required case-rule
    a set block by-key managed-elements replace-if-known
      name string required
    aliased string optional answered-in
    twin string computed is-twin
apply {a: [{a: [{name: aa}], name: bb}]}
import
apply {a: [{a: [{name: aa}], name: bb}]}
