way table
schema
  id string computed use-state
  c list optional replace unknown-passes
    a string optional
    b string optional-computed own-default
apply {c: [{}]}
drift 0
apply {c: [{a: !unknown dd}]}
