way sdkv2
schema
  id string computed use-state
  a string-map optional handles-masks mask-rule
apply {}
apply fail-after {a: {z: secret-dd}}
apply ignore=a {a: {z: secret-dd}}
