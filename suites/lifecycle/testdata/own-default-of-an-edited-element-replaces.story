# A default from a modifier counts, although a neighbour had that value.
way server
schema
  id string computed use-state
  b set optional
    a object optional
      id string computed
    b string optional-computed replace-if-known own-default
apply {b: [{b: aa}, {}]}
apply {b: [{a: {}}, {}]}
