# The user's objects go, or Terraform would plan an update for ever. Those of others stay.
way server table
schema
  id string computed use-state
  a set optional-computed by-key managed-elements
    name string required
    members string-list optional managed-elements
apply {a: [{name: bb}]}
others-act
apply {}
