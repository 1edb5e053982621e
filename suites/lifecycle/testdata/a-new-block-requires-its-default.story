way server
schema
  id string computed use-state
  a list block
    a string-list required absent-is replace
apply {}
apply {a: [{a: [usual]}]}
