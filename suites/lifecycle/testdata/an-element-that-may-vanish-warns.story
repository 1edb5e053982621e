way server
schema
  id string computed use-state
  b set optional
    type string optional replace-if-known
    a map optional
      a string optional
    b string optional
apply {b: [{type: off}, {}]}
apply {b: [{a: {}, b: cc}, {b: !unknown aa}]}
