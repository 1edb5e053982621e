way table
schema
  id string computed use-state
  b list block
    a list optional
      a string defaulted case-rule replace-if-known looked-up
apply {b: [{a: [{}]}]}
import
apply look-up-fails {b: [{a: [{}]}]}
