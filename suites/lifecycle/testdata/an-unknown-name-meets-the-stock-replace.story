way table
schema
  id string computed use-state
  grant list block service-adds
    name string required
    a string-map optional replace
apply {grant: [{a: {}, name: implied}]}
import
apply {grant: [{a: {}, name: !unknown implied}]}
