way server
schema
  id string computed use-state
  members string-set optional managed-elements
  updated string computed every-update
apply {members: [dd]}
import
apply others-act {members: [dd]}
