# The import stores the default in the service's spelling. An edit beside it must not replace.
way server table sdkv2
schema
  id string computed use-state
  rule list block by-key
    name string required
    note string optional
    mode string defaulted case-rule replace-if-known
apply {rule: [{note: aa, name: cc}]}
import
apply {rule: [{note: bb, name: cc}]}
apply {rule: [{note: bb, name: cc, mode: dd}]}
