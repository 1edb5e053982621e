# State then has the service's element, whose removal must not replace.
way sdkv2
schema
  id string computed use-state
  a list block by-two-keys
    name string required
    type string required
    a list block service-adds looked-up
      name string required
      logging list block replace-if-known
        sink string optional
apply {a: [{a: [{name: aa}], name: dd, type: on}]}
apply look-up-fails {a: [{a: [{name: aa}], name: dd, type: on}]}
