# A plan that may only store must still show what the suppressor hides.
way sdkv2
schema
  id string computed use-state
  b string optional suppressed
  grant set block managed-elements by-key
    name string required
apply {b: dd, grant: [{name: bb}]}
import
apply {grant: [{name: bb}]}
