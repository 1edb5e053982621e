way sdkv2-resource
schema
  id string computed use-state
  a set block replace-if-known
    name string required
    a list block
      a set block
        name string required
    b string defaulted
apply {a: [{a: [{a: [{name: aa}]}, {}], name: aa}]}
