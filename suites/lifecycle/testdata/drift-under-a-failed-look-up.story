way table
schema
  id string computed use-state
  a string optional-computed reset-to-known replace looked-up
apply {a: CC}
drift 0
apply look-up-fails {a: CC}
