# The service has the elements, but not in this order, so the update must reach it.
way server table sdkv2
schema
  id string computed use-state
  a string-list optional managed-elements
apply {a: [aa, bb]}
import
apply {a: [bb, aa]}
others-act
apply {a: [dd, bb, aa]}
import
apply {a: [bb]}
apply no-refresh {a: [bb, dd]}
