# Two elements of an inner set fall back to a hand-written default, on an attribute with a semantic type.
way server
schema
  id string computed use-state
  group set optional
    member set optional
      name string optional
      role string optional-computed case-type own-default
apply {group: [{member: [{name: cc, role: admin}, {name: aa, role: admin}, {name: bb, role: guest}]}, {member: [{name: aa, role: admin}]}]}
apply {group: [{member: [{name: cc}, {name: aa, role: admin}, {name: bb}]}, {member: [{name: aa, role: admin}]}]}
