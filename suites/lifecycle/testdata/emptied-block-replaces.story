# Inside a set, a block that replaces loses its only element.
way server table
schema
  id string computed use-state
  pool set block
    disk set block replace-if-known
      name string optional
apply {pool: [{disk: [{name: logs}]}, {disk: [{name: data}]}]}
apply {pool: [{}, {disk: [{name: data}]}]}
