# SDKv2 plans "" for the null in the block that it keeps, but only while something else changes.
way sdkv2
schema
  id string computed use-state
  logging list block absent-is
    level string optional
    sink string optional ignore-answer
  tags string-map optional
apply {logging: [{level: usual}], tags: {z: bb}}
apply {tags: !unknown {z: bb}}
