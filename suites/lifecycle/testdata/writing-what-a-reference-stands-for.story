way plain
schema
  id string computed use-state
  b list block
    a list optional replace-if-known
      a string optional reference
apply {b: [{a: [{a: ref-aa}]}]}
apply {b: [{a: [{a: found-aa}]}]}
