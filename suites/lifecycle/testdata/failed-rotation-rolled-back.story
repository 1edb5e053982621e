# The new password reaches the service, the update times out, and the user goes back to the old one.
way server table sdkv2
schema
  id string computed use-state
  password string required mask-rule
  updated string computed every-update
apply {password: secret-old}
apply fail-after {password: secret-new}
apply {password: secret-old}
