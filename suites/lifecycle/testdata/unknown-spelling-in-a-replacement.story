# The unknown turns out to be a neighbour's value in another spelling, after the old resource is destroyed.
way server
schema
  id string computed use-state
  zone string required replace
  listener set block
    name string required
    protocol string required case-type
apply {zone: east, listener: [{name: web, protocol: http}]}
apply {zone: west, listener: [{name: web, protocol: http}, {name: admin, protocol: !unknown HTTP}]}
