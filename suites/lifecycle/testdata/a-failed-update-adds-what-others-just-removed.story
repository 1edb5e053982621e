# The plan took dd over, but the update added it, so the rollback removes it.
way server table sdkv2
schema
  id string computed use-state
  members string-list optional managed-elements
apply {}
others-act
apply fail-after others-act {members: [cc, dd]}
apply {}
