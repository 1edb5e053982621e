package normalize_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

// A type argument cannot carry a rule, so current stands for whichever is under test.
var currentRule any

type current[T any] struct {
	normalize.Configured[T, current[T]]
}

func (current[T]) Rule() normalize.Rule[T] { return currentRule.(normalize.Rule[T]) }

// twice stands for current, which stands for the rule.
type twice[T any] struct {
	normalize.Configured[T, twice[T]]
}

func (twice[T]) Rule() normalize.Rule[T] { return current[T]{} }

// sample is a value, an answer that the rule accepts for it, and one that it does not.
type sample[T any] struct {
	rule                normalize.Rule[T]
	want, answer, drift T
}

var stringSamples = map[string]sample[string]{
	"AccountPrefixedID":  {normalize.AccountPrefixedID{}, "111122223333/sg-0a", "sg-0a", "sg-0b"},
	"AccountPrincipal":   {normalize.AccountPrincipal{}, "111122223333", "arn:aws:iam::111122223333:root", "111122223334"},
	"Aliases":            {normalize.Aliases{"p1", "111"}, "p1", "111", "222"},
	"AnyOf":              {normalize.AnyOf[string]{normalize.CaseInsensitive{}, awxSecret{}}, "secret", "$encrypted$", "other"},
	"AtLeast":            {normalize.AtLeast{}, "20", "25", "10"},
	"AzureLocation":      {normalize.AzureLocation{}, "West US", "westus", "westus2"},
	"Base64":             {normalize.Base64{}, "aGk=", "aGk", "aGo="},
	"Bool":               {normalize.Bool{}, "true", "1", "0"},
	"CIDR":               {normalize.CIDR{}, "10.1.2.3/8", "10.0.0.0/8", "10.1.2.4/8"},
	"CanonicalFunc":      {normalize.CanonicalFunc(normalize.Number{}.Canonical), "1.0", "1", "2"},
	"CaseInsensitive":    {normalize.CaseInsensitive{}, "Web", "web", "www"},
	"CloudFormation":     {normalize.CloudFormationTemplate{}, `{"Resources": {}}`, `{"Resources":{}}`, `{"Outputs":{}}`},
	"ConsistentFunc":     {normalize.ConsistentFunc[string](normalize.Number{}.Satisfied), "1.0", "1", "2"},
	"DNSName":            {normalize.DNSName{Zone: "example.com"}, "www", "www.example.com.", "api"},
	"DelimitedList":      {normalize.DelimitedList{Separator: ";", Element: normalize.Masked{}}, "a;secret", "a;****", "b;other"},
	"Duration":           {normalize.Duration{}, "90m", "1h30m0s", "2h"},
	"ECS":                {normalize.ECSContainerDefinitions{}, `[{"name": "a"}]`, `[{"name":"a"}]`, `[{"name":"b"}]`},
	"Exact":              {normalize.Exact{}, "a", "a", "b"},
	"FinalSlash":         {normalize.FinalSlash{}, "/a", "/a/", "a"},
	"Float32":            {normalize.Float32{}, "0.1", "0.10000000149", "0.2"},
	"GCPResource":        {normalize.GCPResource{Collection: subnetworks}, "web", subnetworks + "/web", "api"},
	"IAMPolicy":          {normalize.IAMPolicy{}, `{"Statement":{"Action":"a:b"}}`, `{"Statement":[{"Action":["a:b"]}]}`, `{"Statement":{"Action":"a:c"}}`},
	"IPAddress":          {normalize.IPAddress{}, "::1", "0::1", "1::"},
	"IPProtocol":         {normalize.IPProtocol{}, "6", "tcp", "udp"},
	"ISO8601Duration":    {normalize.ISO8601Duration{}, "PT120S", "PT2M", "P2M"},
	"JSON":               {normalize.JSON{}, `{"a": 1}`, `{"a":1}`, `{"a":2}`},
	"JSON with masks":    {normalize.JSON{Masks: normalize.Masked{}}, `{"a":"secret"}`, `{"a":"****"}`, `{"a":"other"}`},
	"KubernetesQuantity": {normalize.KubernetesQuantity{}, "0.5", "500m", "500M"},
	"LogGroupARN":        {normalize.LogGroupARN{}, logGroup + "a", logGroup + "a:*", logGroup + "b"},
	"MACAddress":         {normalize.MACAddress{}, "00-00-5E-00-53-01", "00:00:5e:00:53:01", "00:00:5e:00:53:02"},
	"Masked":             {normalize.Masked{}, "secret", "****", "other"},
	"NameOrARN":          {normalize.NameOrARN{Account: "111122223333"}, "arn:aws:iam::111122223333:role/app", "app", "web"},
	"Number":             {normalize.Number{}, "1.0", "1", "2"},
	"PEM":                {normalize.PEM{}, "-----BEGIN A-----\r\nYQ==\r\n-----END A-----", "-----BEGIN A-----\nYQ==\n-----END A-----", "none"},
	"QualifiedName":      {normalize.QualifiedName{Prefix: "1:"}, "1:7", "7", "2:7"},
	"Reference":          {normalize.Reference{Prefix: "ssm:"}, "ssm:a", "ami-0a", "ssm:b"},
	"Rounded":            {normalize.Rounded{Step: 64, Direction: normalize.RoundUp}, "100", "128", "64"},
	"SSHPublicKey":       {normalize.SSHPublicKey{}, sshKey + " me", sshKey, otherSSHKey},
	"SatisfiedFunc":      {normalize.SatisfiedFunc[string](normalize.Number{}.Satisfied), "1.0", "1", "2"},
	"Text":               {normalize.Text{}, "a\r\nb", "a\nb", "a b"},
	"Timestamp":          {normalize.Timestamp{}, "2030-03-01T01:00:00+01:00", "2030-03-01T00:00:00Z", "2030-03-01T01:00:00Z"},
	"URL":                {normalize.URL{}, "https://H", "https://h/", "http://h/"},
	"VersionPrefix":      {normalize.VersionPrefix{}, "5.7", "5.7.44", "5.70"},
	"XML":                {normalize.XML{}, "<a></a>", "<a/>", "<b/>"},
	"YAML":               {normalize.YAML{}, "a:  b", "a: b", "a: c"},
}

// checkStandIns checks that each wrapper that stands for one rule has all of its abilities.
func checkStandIns[T any](t *testing.T, s sample[T], element string) {
	t.Helper()
	require.True(t, s.rule.Consistent(s.want, s.answer))
	require.False(t, s.rule.Consistent(s.want, s.drift))
	currentRule = s.rule
	_, hasElementRule := normalize.ElementRuleOf(s.rule)
	for _, wrapper := range []normalize.Rule[T]{
		current[T]{}, twice[T]{}, normalize.AnyOf[T]{s.rule}, normalize.AnyOf[T]{normalize.AnyOf[T]{current[T]{}}},
	} {
		assert.Equal(t, normalize.Masks(s.rule), normalize.Masks(wrapper), "Masks of %T", wrapper)
		assert.Equal(t, normalize.IsMask(s.rule, element), normalize.IsMask(wrapper, element), "IsMask of %T", wrapper)
		_, isUnordered := normalize.ElementRuleOf(wrapper)
		assert.Equal(t, hasElementRule, isUnordered, "ElementRuleOf %T", wrapper)
		for _, have := range []T{s.answer, s.drift} {
			assert.Equal(t, s.rule.Satisfied(s.want, have), wrapper.Satisfied(s.want, have), "Satisfied of %T", wrapper)
			assert.Equal(t, normalize.Reconcile(s.rule, s.want, have), normalize.Reconcile(wrapper, s.want, have), "Reconcile of %T", wrapper)
			assert.Equal(t, normalize.Explain(s.rule, s.want, have), normalize.Explain(wrapper, s.want, have), "Explain of %T", wrapper)
			assert.Equal(t, normalize.Validate(s.rule, have) == nil, normalize.Validate(wrapper, have) == nil, "Validate of %T", wrapper)
		}
		if text, isText := any(s).(sample[string]); isText && normalize.Hash(text.rule, text.want) != "" {
			assert.Equal(t, normalize.Hash(text.rule, text.want), normalize.Hash(any(wrapper).(normalize.Rule[string]), text.want), "Hash of %T", wrapper)
		}
		require.NoError(t, laws.Check(wrapper, s.want, s.answer, s.drift), "%T", wrapper)
	}
}

// checkCollection takes a rule for two elements, and a way to join them. In the drift the first
// is respelled or masked and the second has changed, so that Reconcile must work on each.
func checkCollection[T any](t *testing.T, s sample[string], rule normalize.Rule[T], join func(a, b string) T, restored string) {
	t.Helper()
	whole := sample[T]{rule, join(s.want, s.want), join(s.answer, s.want), join(s.answer, s.drift)}
	assert.Equal(t, normalize.Masks(s.rule), normalize.Masks(rule), "Masks of %T", rule)
	assert.Equal(t, normalize.IsMask(s.rule, s.answer), normalize.IsMask(rule, s.answer), "IsMask of %T", rule)
	assert.Equal(t, s.rule.Satisfied(s.want, s.answer), rule.Satisfied(whole.want, whole.answer), "Satisfied of %T", rule)
	assert.Equal(t, join(restored, s.drift), normalize.Reconcile(rule, whole.want, whole.drift), "Reconcile of %T", rule)
	assert.NotEmpty(t, normalize.Explain(rule, whole.want, whole.drift), "Explain of %T", rule)
	checkStandIns(t, whole, s.answer)
}

func TestEveryStringRuleUnderEveryWrapper(t *testing.T) {
	type anyRule = normalize.Rule[string]
	list := func(a, b string) []string { return []string{a, b} }
	for name, s := range stringSamples {
		t.Run(name, func(t *testing.T) {
			checkStandIns(t, s, s.answer)
			if normalize.IsMinimum(s.rule) {
				assert.True(t, normalize.IsMinimum(normalize.AnyOf[string]{normalize.Masked{}, current[string]{}}))
				assert.False(t, normalize.ListOf[anyRule]{Element: s.rule}.Consistent([]string{s.want}, []string{s.answer}), "a rise in a list")
				return
			}
			checkCollection(t, s, normalize.ListOf[anyRule]{Element: s.rule}, list, s.want)
			checkCollection(t, s, normalize.MapOf[normalize.Exact, anyRule]{Value: s.rule}, func(a, b string) entries { return entries{"a": a, "b": b} }, s.want)
			checkCollection(t, s, normalize.DelimitedList{Separator: "|", Element: s.rule}, func(a, b string) string { return a + "|" + b }, s.want)
			restored := s.want
			if normalize.Hash(s.rule, s.want) != normalize.Hash(s.rule, s.answer) || normalize.Masks(s.rule) {
				restored = s.answer // it might stand for the element that drifted
			}
			checkCollection(t, s, normalize.Unordered[anyRule]{Element: s.rule}, list, restored)
		})
	}
}

func TestEveryMapRuleUnderEveryWrapper(t *testing.T) {
	policy := entries{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}
	for name, s := range map[string]sample[entries]{
		"MaskedMap":   {normalize.MaskedMap{}, entries{"a": "secret", "b": "1"}, entries{"a": "****", "b": "1"}, entries{"a": "****", "b": "2"}},
		"ServiceKeys": {normalize.ServiceKeys{}, entries{"a": "1"}, entries{"a": "1", "aws:b": "1"}, entries{"a": "2", "aws:b": "1"}},
		"ELBPolicy":   {normalize.ELBPolicy{}, policy, normalize.ELBPolicy{}.Expand(policy), entries{"RC4-MD5": "true"}},
		"Preset":      {normalize.Preset{Key: "k", Table: map[string]entries{"p": {"a": "1"}}}, entries{"k": "p"}, entries{"a": "1"}, entries{"a": "2"}},
	} {
		t.Run(name, func(t *testing.T) {
			checkStandIns(t, s, "****")
			if reconciler, ok := s.rule.(normalize.Reconciler[entries]); ok {
				assert.Equal(t, reconciler.Reconcile(s.want, s.drift), normalize.Reconcile(s.rule, s.want, s.drift))
			}
		})
	}
}

// gullible makes the mistake that the laws must find: its mask satisfies any secret.
type gullible struct{ normalize.Masked }

func (g gullible) Satisfied(want, have string) bool { return g.Consistent(want, have) }

func TestLawsFindAMaskThatSatisfiesUnderEveryWrapper(t *testing.T) {
	currentRule = gullible{}
	for name, err := range map[string]error{
		"bare":          laws.Check(gullible{}, "secret"),
		"Configured":    laws.Check(current[string]{}, "secret"),
		"AnyOf":         laws.Check(normalize.AnyOf[string]{normalize.Text{}, gullible{}}, "secret"),
		"beside Masked": laws.Check(normalize.AnyOf[string]{normalize.Masked{}, normalize.SatisfiedFunc[string](normalize.Masked{}.Consistent)}, "secret"),
		"DelimitedList": laws.Check(normalize.DelimitedList{Element: gullible{}}, "secret"),
		"ListOf":        laws.Check(normalize.ListOf[gullible]{}, []string{"secret"}),
		"Unordered":     laws.Check(normalize.Unordered[current[string]]{}, []string{"secret"}),
		"MapOf":         laws.Check(normalize.MapOf[normalize.Exact, gullible]{}, entries{"key": "secret"}),
	} {
		assert.ErrorContains(t, err, "satisfied by the mask", name)
	}
}
