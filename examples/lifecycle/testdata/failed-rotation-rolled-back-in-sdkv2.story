# The new password reaches the service, the update times out, and the user goes back to the old one.
way sdkv2-resource
schema
  id string computed
  password string required mask-rule
apply {password: secret-old}
apply fail-after {password: secret-new}
apply {password: secret-old}
