# Two spellings of one value are in elements that are partly unknown, and the resource is replaced.
way server
schema
  id string computed use-state
  zone string required replace
  listener set block
    name string required
    protocol string required case-type
apply {zone: east, listener: [{name: web, protocol: http}, {name: admin, protocol: HTTP}]}
apply {zone: west, listener: [{name: !unknown shop, protocol: http}, {name: !unknown blog, protocol: HTTP}]}
