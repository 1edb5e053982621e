# State has null where SDKv2 would store "", so that the inner block holds nothing at all.
way sdkv2
schema
  id string computed use-state
  rule set block
    name string required
    logging list block
      prefix string optional absent-is-zero
      format string optional ignore-answer
apply {rule: [{logging: [{}], name: aa}]}
apply {rule: [{logging: [{}], name: aa}, {logging: [{}], name: bb}]}
apply {rule: [{logging: [{prefix: cc}], name: aa}, {logging: [{}], name: bb}]}
apply {rule: [{name: dd}]}
apply {rule: [{logging: [{}], name: aa}]}
apply {}
