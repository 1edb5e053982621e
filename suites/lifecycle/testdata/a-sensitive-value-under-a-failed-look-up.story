way server
schema
  id string computed use-state
  a set block
    a string optional looked-up sensitive case-rule
apply {a: [{a: secret-bb}]}
apply fail-after {a: [{}]}
apply look-up-fails {a: [{a: secret-bb}]}
