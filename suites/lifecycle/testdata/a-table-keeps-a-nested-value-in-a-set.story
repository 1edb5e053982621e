way table
schema
  id string computed use-state
  b set block
    a list optional-computed use-state by-key
      name string required
  updated string computed
apply {b: [{a: [{name: dd}]}]}
apply {b: [{a: [{name: bb}]}, {}]}
