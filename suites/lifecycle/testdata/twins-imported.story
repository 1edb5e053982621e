# Two elements differ only in an argument that one of them leaves out. An import must not make them one.
way server table sdkv2
schema
  id string computed use-state
  listener set block
    name string required
    protocol string optional-computed case-rule
apply {listener: [{name: web}, {name: web, protocol: http}]}
import
apply {listener: [{name: web}, {name: web, protocol: http}]}
