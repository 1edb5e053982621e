way sdkv2
schema
  id string computed use-state
  b list block by-key
    name string required
    members string-list optional-computed managed-elements
  secret string write-only
  rotated string computed on-secret-change
apply {b: [{name: cc}], secret: secret-aa}
apply {b: [{members: [!unknown cc], name: cc}], secret: secret-aa}
