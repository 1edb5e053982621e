# An argument that replaces is removed from an element of a set.
way server table sdkv2
schema
  id string computed use-state
  volume set block
    name string required
    encryption string optional replace-if-known
apply {volume: [{name: data, encryption: managed}]}
apply {volume: [{name: data}]}
