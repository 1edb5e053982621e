way table
schema
  id string computed use-state
  logging list block absent-is
    level string optional
    sink string optional ignore-answer
apply {}
apply {logging: [{level: usual}]}
apply ignore=logging[0].sink {logging: [{level: usual, sink: aa}]}
