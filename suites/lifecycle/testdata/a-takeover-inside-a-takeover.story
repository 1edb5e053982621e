way sdkv2
schema
  id string computed use-state
  c list block by-key managed-elements
    name string required
    a set block service-adds
      name string required
apply {c: [{a: [{name: aa}], name: DD}]}
import
apply {c: [{a: [{name: implied}, {name: aa}], name: DD}]}
