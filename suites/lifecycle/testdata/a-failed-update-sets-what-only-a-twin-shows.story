# No plan compares the computed twin, so the rollback needs a record.
way server table sdkv2
schema
  id string computed use-state
  aliased string optional answered-in
  twin string computed is-twin
apply {}
apply fail-after {aliased: cc}
apply {}
