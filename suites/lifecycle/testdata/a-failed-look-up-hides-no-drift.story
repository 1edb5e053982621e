# The value changes outside Terraform while its rule cannot be looked up.
way server table sdkv2
schema
  id string computed use-state
  queue string required case-rule looked-up
apply {queue: jobs}
drift 0
apply look-up-fails {queue: jobs}
