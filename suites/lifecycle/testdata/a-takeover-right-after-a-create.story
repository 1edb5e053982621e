way sdkv2
schema
  id string computed use-state
  a string-set optional service-adds replace-if-known
apply {a: [aa]}
apply no-refresh {a: [aa, implied]}
