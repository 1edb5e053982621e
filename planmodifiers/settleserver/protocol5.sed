# Makes protocol5.go from protocol6.go. The protocols differ in their names, and in nested attributes.
1i\
// Code generated from protocol6.go by go generate. DO NOT EDIT.\

s/([a-z])6([^0-9a-zA-Z]|$)/\15\2/g
s/ValidateResourceConfig/ValidateResourceTypeConfig/g
/if a.NestedType != nil/,/}/d
