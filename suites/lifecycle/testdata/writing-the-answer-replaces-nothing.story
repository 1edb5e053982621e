# The user writes out what the service found for a reference, and the number to which it raised a minimum.
way server table sdkv2
schema
  id string computed use-state
  collation string required reference replace
  size number required at-least replace
apply {collation: ref-default, size: 20}
others-act
apply {collation: found-default, size: 30}
