way sdkv2
schema
  id string computed use-state
  a list block service-adds
    name string required
    type string optional
    a list block
      inner string optional filled-while-set outer-type replace
apply {}
apply {a: [{a: [{inner: aa}], name: implied, type: on}]}
