way table
schema
  id string computed use-state
  type string optional
  a set optional
    inner string optional counts-only-while outer-type replace
apply {a: [{inner: cc}]}
apply {a: [{}], type: on}
