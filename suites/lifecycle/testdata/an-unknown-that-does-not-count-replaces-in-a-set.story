# The element passes for unchanged, since the value does not count. UnknownReplaces holds all the same.
way server table sdkv2
schema
  id string computed use-state
  c set block
    name string required
    type string optional
    b string optional unknown-replaces counts-only-while
apply {c: [{name: aa, type: off}]}
apply {c: [{b: !unknown dd, name: aa, type: off}]}
