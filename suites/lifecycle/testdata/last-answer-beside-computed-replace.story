way plain
schema
  id string computed use-state
  b string optional-computed replace
  c string optional reference
apply {c: ref-bb}
apply {c: found-bb}
