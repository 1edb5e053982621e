way server
schema
  id string computed use-state
  logging list block absent-is replace-if-known
    level string optional
apply {logging: [{level: usual}]}
import
apply ignore=logging[0].level {logging: [{}]}
