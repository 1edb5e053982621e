way sdkv2
schema
  id string computed use-state
  type string optional
  a string optional filled-while-set
apply {a: dd, type: on}
apply {type: on}
