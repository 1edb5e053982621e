way sdkv2
schema
  id string computed use-state
  type string optional
  b set block
    name string required replace
    a string optional-computed reset-to-known
    aliased string optional answered-in case-rule replace-if-known
    twin string optional is-twin case-rule replace-if-known
    inner string optional counts-only-while outer-type
apply {b: [{name: bb, twin: dd}], type: off}
apply {b: [{inner: aa, name: bb, twin: dd}], type: off}
