way table
schema
  id string computed use-state
  type string optional
  c set block by-key service-adds replace-if-known
    name string required
    inner string optional outer-type filled-while-set
apply {type: on}
apply {c: [{inner: bb, name: implied}], type: on}
