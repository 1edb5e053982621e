way server
schema
  id string computed use-state
  type string optional
  a string optional not-from-null replace-if-known filled-while-set
apply {a: dd, type: on}
import
apply {a: cc, type: on}
