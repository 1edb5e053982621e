# An import knows only the mask. That is one update, and the stock RequiresReplace or ForceNew does not fire.
way server table sdkv2
schema
  id string computed use-state
  password string required mask-rule replace
apply {password: secret-one}
import
apply {password: secret-one}
