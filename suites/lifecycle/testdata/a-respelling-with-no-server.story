# A respelling and an import each cost at most one update, and do not replace.
way plain
schema
  id string computed use-state
  name string required case-rule replace-if-known
  updated string computed every-update
apply {name: web}
apply {name: Web}
import
apply {name: web}
