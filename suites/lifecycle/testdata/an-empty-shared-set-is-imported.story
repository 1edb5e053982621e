way server
schema
  id string computed use-state
  members string-set optional managed-elements replace
apply {members: []}
import
apply {members: []}
