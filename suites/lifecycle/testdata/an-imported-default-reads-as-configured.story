# An import stores neither a default nor a value that does not count. One update stores both, and sends nothing.
way server table sdkv2
schema
  id string computed use-state
  class string optional absent-is
  type string required
  iops string optional counts-only-while
apply {class: usual, type: off, iops: many}
import
apply {class: usual, type: off, iops: many}
