way sdkv2
schema
  id string computed use-state
  grant list block by-key managed-elements
    name string required
    aliased string optional answered-in
    twin string computed is-twin
    members string-list optional managed-elements looked-up
apply {}
apply others-act {grant: [{name: dd}]}
