way server
schema
  id string computed use-state
  a list optional by-key
    name string required
    b string optional-computed case-type own-default
apply {a: [{b: aa, name: bb}]}
import
apply {a: [{name: dd}, {b: aa, name: bb}]}
