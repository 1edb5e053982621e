way sdkv2
schema
  id string computed use-state
  b set block
    name string required
    a string optional
    logging list block
      level string optional
    derived string computed unless-changed
apply {b: [{logging: [{}], name: aa}, {name: dd}]}
