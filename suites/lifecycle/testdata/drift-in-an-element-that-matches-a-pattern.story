way sdkv2
schema
  id string computed use-state
  a list block service-adds
    name string required
    a string optional replace
    logging list block
      level string optional
apply {a: [{a: dd, name: aa}, {a: aa, logging: [{level: aa}], name: implied}]}
drift 50
apply {a: [{a: dd, name: aa}, {a: aa, logging: [{level: aa}], name: implied}]}
