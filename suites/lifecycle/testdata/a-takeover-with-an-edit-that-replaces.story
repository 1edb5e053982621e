way sdkv2
schema
  id string computed use-state
  aliased string optional answered-in
  twin string optional is-twin
  grant list block service-adds
    name string required
    a number optional replace-if-known
apply {}
apply {grant: [{name: implied}]}
