way sdkv2
schema
  id string computed use-state
  type string optional
  grant set block service-adds
    name string required
    inner string optional outer-type filled-while-set replace-if-known
apply {grant: [{inner: dd, name: implied}], type: on}
import
apply {grant: [{inner: dd, name: implied}], type: on}
