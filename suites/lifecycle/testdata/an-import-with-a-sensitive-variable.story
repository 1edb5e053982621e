# The mark turns the plan after the import into an update, which Terraform plans again in the apply.
way server table sdkv2
schema
  id string computed use-state
  keys string-list required case-rule
  queue string required case-rule looked-up
  note string optional
apply {keys: [aa, bb], queue: jobs, note: one}
import
apply mark=note {keys: [aa, bb], queue: jobs, note: one}
