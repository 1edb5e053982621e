way server
schema
  id string computed use-state
  b list block
    aliased string optional answered-in
    twin string computed is-twin
  tags string-map optional
apply {b: [{aliased: dd}]}
import
apply ignore=b {tags: {}}
