way sdkv2
schema
  id string computed use-state
  type string optional
  a list block
    inner string optional counts-only-while outer-type replace
apply {a: [{inner: cc}]}
apply ignore=a {type: on}
