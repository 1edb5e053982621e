way server
schema
  id string computed use-state
  grant list block service-adds
    name string required
    a set block replace-if-known
      id string computed
apply {}
apply {grant: [{a: [{}], name: !unknown implied}]}
