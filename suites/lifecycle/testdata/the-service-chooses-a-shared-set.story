# None of the elements is the user's. State has an empty set, since a null would contradict the answer.
way server table sdkv2
schema
  id string computed use-state
  members string-set optional-computed managed-elements
apply {}
apply no-refresh {members: [preset]}
