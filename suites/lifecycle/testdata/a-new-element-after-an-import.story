# It matches no pattern, so it is new, though no record has the service's elements.
way server
schema
  id string computed use-state
  b list optional service-adds
    name string required
    b set optional
      a string optional replace-if-known
      b string optional mask-type
    aliased string optional answered-in case-rule
    twin string optional is-twin case-rule
apply {}
import
apply {b: [{b: [{a: aa}], name: bb}]}
