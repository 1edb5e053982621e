# SDKv2 answers a set with the planned one at its index, which here is in someone else's element.
way sdkv2
schema
  id string computed use-state
  a list block managed-elements by-key
    name string required
    a set block
      name string required
      derived string computed
apply {}
others-act
apply {a: [{a: [{name: cc}], name: dd}]}
