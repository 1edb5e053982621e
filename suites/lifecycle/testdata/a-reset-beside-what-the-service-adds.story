way server
schema
  id string computed use-state
  a string-set optional-computed service-adds reset-to-known
apply {a: [implied]}
import
apply {}
