way server
schema
  id string computed use-state
  a set block
    name string optional
    b string-set optional case-type
  c set optional replace
    name string optional
apply {}
apply {a: [{b: [dd, !unknown cc]}, {b: [DD, CC], name: bb}], c: []}
