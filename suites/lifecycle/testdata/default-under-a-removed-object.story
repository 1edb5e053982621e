# An object with a Default inside is removed from an element, beside another edit.
way server table
schema
  id string computed use-state
  comment string optional
  route list required
    name string required
    retry object optional-computed
      backoff string defaulted
apply {route: [{name: home, retry: {}}]}
apply {comment: edited, route: [{name: home}]}
