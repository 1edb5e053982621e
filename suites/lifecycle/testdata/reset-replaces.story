# A reset is a certain change.
way server table
schema
  id string computed use-state
  class string optional-computed reset replace-if-known
apply {class: fast}
apply {}
