way server
schema
  id string computed use-state
  a list optional-computed looked-up service-adds
    name string required
  aliased string optional answered-in
  twin string optional is-twin
apply look-up-fails {}
apply {}
