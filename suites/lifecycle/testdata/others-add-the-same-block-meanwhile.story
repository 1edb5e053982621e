way server
schema
  id string computed use-state
  a set optional by-key managed-elements
    name string required
    b string-set optional managed-elements
apply {}
apply others-act {a: [{name: dd}]}
