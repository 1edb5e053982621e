# The look-up of two modifiers fails in a plan, and then only in an apply.
way server table sdkv2
schema
  id string computed use-state
  size number required at-least looked-up
  labels string-map optional managed-keys looked-up
  note string optional
apply {size: 20, labels: {team: core}}
others-act
apply look-up-fails {size: 20, labels: {team: core}, note: one}
apply look-up-fails-late {size: 20, labels: {team: core}, note: two}
