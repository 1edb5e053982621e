way table
schema
  id string computed use-state
  a string-list optional managed-elements replace-if-known not-from-null
apply {}
others-act
apply {a: !unknown [dd, aa]}
