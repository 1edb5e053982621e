# The twin's removal is no certain change while its value may turn up in the other attribute.
way server table sdkv2
schema
  id string computed use-state
  aliased string optional answered-in replace-if-known
  twin string optional is-twin replace-if-known
apply {twin: aa}
apply {aliased: !unknown aa}
apply {twin: bb}
