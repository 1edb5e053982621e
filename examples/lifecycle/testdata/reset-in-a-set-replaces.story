# A reset is the only change inside a set that replaces.
way server table
schema
  id string computed use-state
  volume set optional replace-if-known
    class string optional-computed reset
apply {volume: [{class: fast}, {class: cold}]}
apply {volume: [{}, {class: cold}]}
