way sdkv2
schema
  id string computed use-state
  grant set block
    name string required
    a set block replace-if-known
      name string required
      aliased string optional answered-in case-rule
      twin string optional is-twin case-rule
      logging list block looked-up absent-is
        level string optional
        sink string optional ignore-answer
apply {grant: [{a: [{aliased: aa, name: aa}], name: implied}]}
apply look-up-fails {grant: [{a: [{aliased: aa, name: aa}], name: implied}]}
apply {grant: [{a: [{name: aa, twin: aa}], name: implied}]}
