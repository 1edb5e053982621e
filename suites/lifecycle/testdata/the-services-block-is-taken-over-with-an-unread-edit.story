way sdkv2
schema
  id string computed use-state
  grant set block service-adds
    name string required
    b string optional replace-if-known
    logging list block
      sink string optional ignore-answer
apply {}
apply {grant: [{b: aa, logging: [{sink: bb}], name: implied}]}
