way sdkv2 table
schema
  id string computed use-state
  members string-set optional case-rule managed-elements sensitive
apply {}
apply fail-after {members: [secret-cc]}
apply {}
