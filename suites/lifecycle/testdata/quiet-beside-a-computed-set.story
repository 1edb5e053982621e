# By itself the framework plans an update for ever beside an Optional and Computed nested set.
way server
schema
  id string computed use-state
  updated string computed every-update
  route set optional-computed use-state
    name string required
apply {route: [{name: home}]}
apply {}
