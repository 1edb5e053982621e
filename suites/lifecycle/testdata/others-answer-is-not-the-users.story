# What the service answers in the element of others must not excuse an edit of ours.
way server table sdkv2
schema
  id string computed use-state
  type string optional
  grant set block by-key managed-elements
    name string required
    inner string optional replace-if-known filled-while-set outer-type
apply {grant: [{name: dd}], type: on}
others-act
apply {grant: [{inner: aa, name: dd}], type: on}
