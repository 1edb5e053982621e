# An edit of one of two similar elements must not compare it with the other's past.
way server table
schema
  id string computed use-state
  volume set block
    name string required
    size string optional-computed replace-if-known
    comment string optional
apply {volume: [{name: data, size: large}, {name: data}]}
apply {volume: [{name: data, size: large, comment: edited}, {name: data}]}
