way server
schema
  id string computed use-state
  a object block replace
    type string optional
    a string optional filled-while-set
apply {a: {a: dd, type: on}}
import
apply {a: {a: dd, type: on}}
