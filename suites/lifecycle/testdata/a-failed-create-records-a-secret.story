way sdkv2
schema
  id string computed use-state
  secret string write-only
  rotated string computed on-secret-change
apply fail-create {secret: secret-aa}
apply {}
