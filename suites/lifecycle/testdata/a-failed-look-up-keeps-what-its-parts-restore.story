way table
schema
  id string computed use-state
  b list optional looked-up managed-elements by-key
    name string required
    a string optional ignore-answer
apply {b: [{a: bb, name: aa}]}
apply look-up-fails {}
