way sdkv2
schema
  id string computed use-state
  a set block by-two-keys
    name string required
    type string required
    a set block service-adds
      name string required replace-if-known
apply {a: [{name: bb, type: on}]}
apply no-refresh {a: [{a: [{name: implied}], name: bb, type: on}]}
