way sdkv2
schema
  id string computed use-state
  a set block
    name string required case-rule
    a number optional
apply {a: [{name: cc}, {name: dd}]}
apply {a: [{name: !unknown cc}]}
