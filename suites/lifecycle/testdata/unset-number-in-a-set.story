# SDKv2 stores zero for a number that is left out. Deep in a set that replaces, that is no change.
way sdkv2-resource
schema
  id string computed use-state
  pool set block replace-if-known
    name string required
    member list block
      weight number optional
apply {pool: [{name: web, member: [{weight: 0.1}, {}]}]}
