# SDKv2 would plan a null as unknown, for ever.
way server table sdkv2
schema
  id string computed use-state
  members string-list optional-computed managed-elements
apply {}
import
apply {}
