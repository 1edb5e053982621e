# Others raise the disk and change their keys while a saved plan waits.
way server table sdkv2
schema
  id string computed use-state
  size number required at-least
  labels string-map optional managed-keys
  note string optional
apply {size: 20, labels: {team: core}}
others-act
apply {size: 20, labels: {team: core}}
apply others-act {size: 20, labels: {team: core}, note: edited}
