way server
schema
  id string computed use-state
  a set block by-key managed-elements replace unknown-passes
    name string required
apply {a: [{name: dd}]}
import
apply {a: [{name: !unknown dd}]}
