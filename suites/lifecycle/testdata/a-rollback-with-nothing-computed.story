# A framework plan has nothing to show for the rollback, so it warns, and the next update sends the old secret.
way server table sdkv2
schema
  id string computed use-state
  password string required mask-rule sent-if-changed
  note string optional
apply {password: secret-old}
apply fail-after {password: secret-new}
apply {password: secret-old}
apply {password: secret-old, note: edited}
