# The edited element is still the one that was shown, so its reset comes in the same plan.
way table
schema
  id string computed use-state
  a set optional-computed use-state
    b list optional
      a set optional
        a string optional-computed own-default
      b string optional-computed reset-to-known
apply {a: [{b: [{a: [{a: bb}], b: bb}]}]}
apply {}
