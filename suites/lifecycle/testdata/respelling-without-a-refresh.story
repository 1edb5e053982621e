# The update that this costs must not become a replacement.
way server
schema
  id string computed use-state
  c list optional replace
    a object optional
      id string computed
    b string-map optional case-type
apply {c: [{a: {}, b: {x: aa, y: BB}}]}
apply no-refresh {c: [{a: {}, b: {x: aa, y: bb}}]}
