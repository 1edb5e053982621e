# The configuration leaves out a nested Default, and it is the same element.
way server table sdkv2
schema
  id string computed use-state
  a list block service-adds
    name string required
    a list block
      b string defaulted
    b string optional replace-if-known
apply {a: [{a: [{}], b: aa, name: implied}]}
import
apply {a: [{a: [{}], b: aa, name: implied}]}
