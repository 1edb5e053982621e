way table sdkv2
schema
  id string computed use-state
  members string-set optional looked-up managed-elements
apply {}
apply fail-after look-up-fails {members: [aa]}
apply {}
