way sdkv2
schema
  id string computed use-state
  a set block managed-elements by-key
    name string required
    logging list block absent-is
      level string optional
      sink string optional ignore-answer
apply {a: [{name: DD}]}
import
apply {a: [{name: dd}]}
