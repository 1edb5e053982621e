# The service's spelling of a hand-written default is no change.
way server
schema
  id string computed use-state
  tier string optional-computed case-type own-default
apply {}
import
apply {}
