# No record says whether the service has a secret there, so the update must reach it.
way server
schema
  id string computed use-state
  grant list block managed-elements by-key
    name string required
    a string optional mask-type
apply {grant: [{a: secret-dd, name: AA}]}
import
apply {grant: [{name: AA}]}
