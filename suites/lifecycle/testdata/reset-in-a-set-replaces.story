# A reset is the only change inside a set that replaces.
way server table
schema
  id string computed use-state
  volume set optional by-key replace-if-known
    name string required
    class string optional-computed reset
apply {volume: [{name: data, class: fast}, {name: logs, class: cold}]}
apply {volume: [{name: data}, {name: logs, class: cold}]}
