way table
schema
  id string computed use-state
  a set optional
    a string optional reference
apply {a: [{a: ref-bb}]}
apply fail-after {a: [{a: found-aa}]}
apply {a: [{a: ref-bb}]}
