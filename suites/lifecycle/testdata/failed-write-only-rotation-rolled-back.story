# The new write-only secret reaches the service, the update times out, and the user goes back to the old one.
way server table sdkv2
schema
  id string computed use-state
  secret string write-only
  rotated string computed on-secret-change
apply {secret: secret-old}
apply fail-after {secret: secret-new}
apply {secret: secret-old}
