way sdkv2
schema
  id string computed use-state
  a set block managed-elements by-key
    name string required
    a number optional at-least replace-if-known
apply {a: [{a: 20, name: aa}]}
others-act
apply {a: [{a: 30, name: dd}]}
