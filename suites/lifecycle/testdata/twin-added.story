# A new element that is like an imported one must not take its values.
way server
schema
  id string computed use-state
  listener set block
    name string required
    protocol string optional-computed case-type
apply {listener: [{name: web, protocol: quic}]}
import
apply {listener: [{name: web, protocol: quic}, {name: web}]}
