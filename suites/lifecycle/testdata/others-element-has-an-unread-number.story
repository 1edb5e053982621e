# SDKv2 reads it as 0, and the update must not send that.
way server table sdkv2
schema
  id string computed use-state
  a set block by-key managed-elements
    name string required
    a number optional ignore-answer
apply {}
others-act
apply {a: [{name: aa}]}
