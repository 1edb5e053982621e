# Create fails before it has set two values that no read can see.
way server table sdkv2
schema
  id string computed use-state
  password string required mask-rule sent-if-changed
  package string required ignore-answer sent-if-changed
  note string optional
apply fail-create {password: secret-one, package: first}
apply {password: secret-one, package: first, note: edited}
