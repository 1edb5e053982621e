package plantest

import "github.com/tfsettle/tfsettle/normalize"

// stringRules are the rules for strings that advice tries, the narrow ones first.
var stringRules = []normalize.Rule[string]{
	normalize.CaseInsensitive{},
	normalize.Text{},
	normalize.Number{},
	normalize.Bool{},
	normalize.JSON{},
	normalize.IAMPolicy{},
	normalize.ECSContainerDefinitions{},
	normalize.XML{},
	normalize.AccountPrefixedID{},
	normalize.AccountPrincipal{},
	normalize.LogGroupARN{},
	normalize.NameOrARN{},
	normalize.IPAddress{},
	normalize.CIDR{},
	normalize.IPProtocol{},
	normalize.MACAddress{},
	normalize.DNSName{},
	normalize.URL{},
	normalize.Duration{},
	normalize.ISO8601Duration{},
	normalize.Timestamp{},
	normalize.VersionPrefix{},
	normalize.PEM{},
	normalize.KubernetesQuantity{},
	normalize.AzureLocation{},
	normalize.FinalSlash{},
	normalize.Float32{},
	normalize.AtLeast{},
	normalize.SSHPublicKey{},
	normalize.Base64{},
	normalize.DelimitedList{},
	normalize.YAML{},
	normalize.CloudFormationTemplate{},
	normalize.Masked{},
}

// mapRules are those for a whole map of strings.
var mapRules = []normalize.Rule[map[string]string]{
	normalize.MapOf[normalize.CaseInsensitive, normalize.Exact]{},
	normalize.ELBPolicy{},
}

// foldsAnyCase reports whether rule takes any word in two letter cases for the same, though it is
// made for one kind of word. It is no advice where [normalize.CaseInsensitive] will do.
func foldsAnyCase(rule normalize.Rule[string]) bool {
	switch rule.(type) {
	case normalize.AzureLocation, normalize.IPProtocol:
		return true
	}
	return false
}

// costs holds a comment for each modifier that gives something up.
var costs = map[string]string{
	"IgnoreAnswer()":             " // A change made outside Terraform then goes unseen.",
	useRule("normalize.AtLeast"): " // A rise made outside Terraform then goes unseen.",
}
