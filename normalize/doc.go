// Package normalize holds rules that say when what a service holds is what the user asked for.
// Pick a rule, and attach it to the attribute in one of these ways:
//
//	planmodifiers.UseStateIfSatisfied(normalize.DNSName{})     // a plan modifier, or a line of a table
//	settletypes.StringType[normalize.DNSName]{}                // a CustomType
//	sdkv2.Suppress[*schema.ResourceData](normalize.DNSName{})  // a DiffSuppressFunc
//
// The rules, by what they compare:
//
//   - Documents: [JSON], [YAML], [XML], [IAMPolicy], [CloudFormationTemplate], [ECSContainerDefinitions].
//   - Identifiers: [NameOrARN], [AccountPrefixedID], [AccountPrincipal], [LogGroupARN], [GCPResource],
//     [AzureLocation], [QualifiedName], [Aliases], [Reference], [VersionPrefix].
//   - Networks: [DNSName], [URL], [IPAddress], [CIDR], [MACAddress], [IPProtocol].
//   - Numbers: [Number], [Float32], [Rounded], [AtLeast], [KubernetesQuantity], [Bool].
//   - Times: [Timestamp], [Duration], [ISO8601Duration].
//   - Text: [Exact], [CaseInsensitive], [Text], [FinalSlash], [DelimitedList], [Base64], [PEM], [SSHPublicKey].
//   - Secrets: [Masked], [MaskedMap].
//   - Lists and maps: [Unordered], [ListOf], [MapOf], [ServiceKeys], [Preset], [ELBPolicy].
//
// [AnyOf] combines rules, [CanonicalFunc] makes one of your own, and [Explain] says why two values
// still differ. [Rule] states the laws that every rule obeys. A difference is "accepted on read"
// where it is Consistent and not Satisfied: a refresh ignores it, and an edit of the configuration shows it.
//
// The package imports no Terraform package.
package normalize
