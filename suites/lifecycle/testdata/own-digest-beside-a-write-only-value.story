# A write-only value is no change to the framework, which then leaves computed values known.
way server
schema
  id string computed use-state
  a set optional
    a set optional-computed use-state
      name string optional
  updated string computed every-update
  token string write-only
  version string computed digest-unknown
apply {a: [{}]}
apply {a: [{}], token: secret-cc}
