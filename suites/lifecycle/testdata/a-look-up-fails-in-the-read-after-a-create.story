# That read only fetches computed values, and must not taint the new resource.
way sdkv2
schema
  id string computed use-state
  b set block service-adds looked-up
    name string required
    a string-set optional case-rule sensitive
  c list block
    a list block by-key
      name string required
      a string-set optional-computed
apply look-up-fails {c: [{a: [{name: bb}, {a: [dd], name: dd}]}]}
