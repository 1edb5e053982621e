way sdkv2
schema
  id string computed use-state
  grant list block service-adds replace-if-known
    name string required
    a list block
      id string computed
apply {grant: [{name: aa}]}
apply ignore=grant[0].a {grant: [{name: implied}, {name: aa}]}
