way sdkv2
schema
  id string computed use-state
  members string-set optional case-rule managed-elements sensitive
  secret string write-only
  rotated string computed on-secret-change
apply {secret: secret-bb}
apply fail-after {members: [secret-cc], secret: secret-bb}
apply {secret: secret-bb}
