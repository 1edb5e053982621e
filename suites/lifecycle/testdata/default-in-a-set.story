# By itself the framework overwrites a configured value with a Default inside a set.
way server sdkv2 sdkv2-resource
schema
  id string computed use-state
  listener set block
    name string required
    protocol string defaulted
    id string computed
apply {listener: [{name: web, protocol: http}, {name: admin}]}
apply {listener: [{name: web, protocol: http}, {name: admin}, {name: shop, protocol: quic}]}
