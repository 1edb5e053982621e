# Makes protocol5.go from protocol6.go, here and in internal/realtest. The protocols differ only in their names.
1i\
// Code generated from protocol6.go by go generate. DO NOT EDIT.\

s/6/5/g
s/"GetProviderSchema"/"GetSchema"/
s/"ConfigureProvider"/"Configure"/
s/"StopProvider"/"Stop"/
s/ValidateProviderConfig/PrepareProviderConfig/g
s/ValidateResourceConfig/ValidateResourceTypeConfig/g
s/ValidateDataResourceConfig/ValidateDataSourceConfig/g
s/Target\{Server:/Target{Server5:/
