way server
schema
  id string computed use-state
  b object block
    type string optional
    b list optional replace
      inner string optional filled-while-set outer-type
apply {b: {b: [{}, {inner: bb}], type: on}}
import
apply {b: {b: [{inner: bb}, {}], type: on}}
