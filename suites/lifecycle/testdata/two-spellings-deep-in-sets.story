# Neighbours in an inner set spell one value in two ways, two maps further down.
way server
schema
  id string computed use-state
  group set optional
    member set optional
      name string optional
      grant map optional
        labels string-map optional case-type
apply {group: [{member: [{name: bob, grant: {x: {labels: {x: read}}}}, {name: ann, grant: {x: {labels: {x: READ}}}}]}]}
