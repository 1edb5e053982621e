# A list that is no longer configured keeps its state, in which a value depends on its sibling.
way server table
schema
  id string computed use-state
  comment string optional
  route list optional-computed use-state
    name string required
    derived string computed unless-changed
apply {route: [{name: home}]}
apply {comment: edited}
