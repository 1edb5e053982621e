way sdkv2
schema
  id string computed use-state
  b list block by-key
    name string required
    b set block managed-elements by-key
      name string required replace-if-known
apply {b: [{b: [{name: cc}], name: bb}]}
import
apply {b: [{b: [{name: cc}], name: !unknown bb}]}
