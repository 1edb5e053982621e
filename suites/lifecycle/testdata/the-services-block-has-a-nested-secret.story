way server
schema
  id string computed use-state
  grant set block service-adds
    name string required
    a list optional replace-if-known
      b string optional mask-type
apply {}
apply {grant: [{a: [{b: secret-aa}], name: implied}]}
