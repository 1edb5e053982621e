way sdkv2
schema
  id string computed use-state
  b set block by-two-keys replace-if-known managed-elements
    name string required
    type string required
    a string optional filled-while-set
apply {b: [{name: cc, type: on}]}
import
apply {b: [{name: cc, type: on}]}
