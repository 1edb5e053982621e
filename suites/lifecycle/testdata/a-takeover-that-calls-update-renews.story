way server
schema
  id string computed use-state
  b set optional managed-elements by-key
    name string required
    b set optional
      a string optional mask-rule
  updated string computed every-update
apply {b: [{b: [], name: dd}]}
import
apply {b: [{b: [], name: dd}]}
