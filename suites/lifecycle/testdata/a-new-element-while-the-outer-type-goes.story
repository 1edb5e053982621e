way sdkv2
schema
  id string computed use-state
  type string optional
  grant set block
    name string required
    inner string optional counts-only-while replace-if-known outer-type
apply {type: on}
apply {grant: [{inner: cc, name: bb}]}
