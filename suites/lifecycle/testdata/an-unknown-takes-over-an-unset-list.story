way sdkv2
schema
  id string computed use-state
  grant list block service-adds
    name string required
    b string-list optional
apply {}
apply {grant: [{name: !unknown implied}]}
