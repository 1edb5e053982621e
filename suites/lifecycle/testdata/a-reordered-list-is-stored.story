# Terraform marks a sensitive element by its index, so state must take the new order.
way server table sdkv2
schema
  id string computed use-state
  keys string-list required case-rule
apply {keys: [aa, bb]}
apply {keys: [bb, aa]}
