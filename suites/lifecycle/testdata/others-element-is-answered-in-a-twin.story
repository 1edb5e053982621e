# A read has their setting only in the computed twin. The update must send it in its own attribute.
way server table sdkv2
schema
  id string computed use-state
  note string optional
  a list block by-key managed-elements
    name string required
    aliased string optional answered-in
    twin string computed is-twin
apply {}
others-act
apply {note: aa}
