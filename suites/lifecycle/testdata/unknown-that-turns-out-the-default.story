# An element is unknown, and the list turns out to be what its absence means.
way server table sdkv2
schema
  id string computed use-state
  zones string-list optional absent-is replace unknown-passes
apply {}
apply {zones: [!unknown usual]}
apply {zones: [!unknown usual, aa]}
