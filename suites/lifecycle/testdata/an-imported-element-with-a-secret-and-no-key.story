way sdkv2
schema
  id string computed use-state
  a list block replace-if-known service-adds
    name string required
    a list block
      a string optional mask-rule
    aliased string optional answered-in
    twin string optional is-twin
apply {}
import
apply {a: [{name: implied, twin: cc}]}
