way server
schema
  id string computed use-state
  a set optional replace unknown-passes
    name string optional
    b string optional case-rule
apply {a: [{b: cc, name: dd}, {b: cc, name: BB}]}
import
apply {a: [{b: !unknown cc, name: dd}, {b: cc, name: BB}]}
