way table
schema
  id string computed use-state
  b object optional
    members string-set optional-computed use-state service-adds
apply {}
apply {b: {}}
