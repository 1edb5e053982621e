# The provider hides an edit and a removal, and its Update asks HasChange.
way sdkv2
schema
  id string computed use-state
  ciphers string optional suppressed sent-if-changed
apply {ciphers: bb}
apply {ciphers: aa}
apply {}
