way server
schema
  id string computed use-state
  a set optional-computed by-key use-state
    name string required
    a string optional-computed reset-to-known
    b number optional at-least
apply {a: [{a: aa, b: 20, name: aa}]}
apply {}
