way table
schema
  id string computed use-state
  a list block by-key managed-elements
    name string required
    b list optional by-key
      name string required
      a string-list optional managed-elements looked-up
    aliased string optional answered-in case-rule replace
    twin string optional is-twin case-rule replace
apply {a: [{aliased: dd, b: [{name: bb}], name: cc}]}
others-act
import
apply look-up-fails {a: [{aliased: dd, b: [{name: bb}], name: cc}]}
