way server
schema
  id string computed use-state
  a set optional by-two-keys
    name string required case-type replace
    type string required
apply {a: [{name: aa, type: off}]}
apply {a: [{name: AA, type: !unknown on}]}
