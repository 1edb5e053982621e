way table
schema
  id string computed use-state
  a list optional by-key replace-if-known
    name string required
    b string-set optional managed-elements
apply {a: [{b: [dd], name: dd}]}
import
others-act
apply {a: [{b: [dd], name: dd}]}
