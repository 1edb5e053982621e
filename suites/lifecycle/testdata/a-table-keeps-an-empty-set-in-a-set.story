way table
schema
  id string computed use-state
  a set optional
    a set optional-computed use-state
      name string optional case-rule
  updated string computed
apply {}
apply fail-create {a: [{}]}
