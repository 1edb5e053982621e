# A set that is no longer configured keeps its state, so the updates must come to an end.
way server table
schema
  id string computed use-state
  comment string optional
  route set optional-computed use-state
    name string required
    derived string computed unless-changed
apply {route: [{name: home}]}
apply {comment: edited}
