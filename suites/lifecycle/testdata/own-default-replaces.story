# Leaving out an argument falls back to a hand-written default, and that is a certain change.
way server table
schema
  id string computed use-state
  volume list block
    class string optional-computed replace-if-known own-default
apply {volume: [{class: fast}]}
apply {volume: [{}]}
