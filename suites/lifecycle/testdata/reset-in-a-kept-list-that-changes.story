# A modifier of the provider changes one part of a kept list, and another part is due for its reset.
way server table
schema
  id string computed use-state
  b list optional-computed use-state
    a string optional-computed own-default
    b string optional-computed reset-to-known
apply {b: [{a: aa, b: bb}]}
apply {}
