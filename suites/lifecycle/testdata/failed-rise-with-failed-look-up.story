way sdkv2
schema
  id string computed use-state
  type string optional
  a number optional at-least looked-up
apply {}
apply fail-after look-up-fails-late {a: 30}
apply {type: on}
