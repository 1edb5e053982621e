way sdkv2
schema
  id string computed use-state
  grant set block service-adds
    name string required
    a string optional
    aliased string optional answered-in case-rule replace-if-known
    twin string optional is-twin case-rule replace-if-known
apply {grant: [{a: AA, aliased: aa, name: implied}]}
import
apply {grant: [{a: !unknown AA, aliased: aa, name: implied}]}
