way table
schema
  id string computed use-state
  b list optional by-key
    name string required
    a list optional
      a string optional replace-if-known
apply {b: [{a: [{a: aa}], name: dd}]}
apply {b: [{a: [{a: aa}], name: !unknown DD}]}
