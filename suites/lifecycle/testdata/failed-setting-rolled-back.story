# An argument that resets on removal is set by an update that times out, and is removed again.
way server table
schema
  id string computed use-state
  class string optional-computed reset
apply {}
apply fail-after {class: fast}
apply {}
