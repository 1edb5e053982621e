package normalize_test

import (
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/normalize/internal/iam"
)

func ExampleIAMPolicy() {
	configured := `{"Statement": [{"Effect": "Allow", "Action": ["s3:GetObject"], "Principal": {"AWS": "111122223333"}}]}`
	answer := `{"Statement":{"Sid":"","Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":"s3:GetObject"}}`
	public := `{"Statement":{"Effect":"Allow","Principal":"*","Action":"s3:GetObject"}}`
	fmt.Println(normalize.IAMPolicy{}.Satisfied(configured, answer))
	fmt.Println(normalize.IAMPolicy{}.Satisfied(configured, public))
	// Output:
	// true
	// false
}

// API Gateway expands the short form of its own resources. One function teaches the rule that.
func ExampleIAMPolicy_serviceQuirk() {
	const api = "arn:aws:execute-api:us-east-1:111122223333:a1b2c3"
	rule := normalize.CanonicalFunc(func(policy string) (string, error) {
		return normalize.IAMPolicy{Partition: "aws"}.Canonical(strings.ReplaceAll(policy, `"execute-api:/`, `"`+api+`/`))
	})
	fmt.Println(rule.Satisfied(`{"Statement":{"Resource":"execute-api:/*"}}`, `{"Statement":[{"Resource":"`+api+`/*"}]}`))
	// Output: true
}

func docPolicy(statements ...string) string {
	return `{"Version":"2012-10-17","Statement":[{` + strings.Join(statements, "},{") + `}]}`
}

func docStatementPair(reason, want, have string, expected verdict) pair[string] {
	return pair[string]{reason, docPolicy(want), docPolicy(have), expected}
}

func docConditionPair(reason, want, have string, expected verdict) pair[string] {
	return docStatementPair(reason, `"Condition":{`+want+`}`, `"Condition":{`+have+`}`, expected)
}

func docRoot(partition, account string) string {
	return `"arn:` + partition + `:iam::` + account + `:root"`
}

var policyPairs = func() []pair[string] {
	statement, condition := docStatementPair, docConditionPair
	const id, otherID = "111122223333", "444455556666"
	principal := func(values ...string) string { return `"Principal":{"AWS":[` + strings.Join(values, ",") + `]}` }
	root := docRoot("aws", id)
	return []pair[string]{
		{"statement order and repeats", docPolicy(`"Action":"a:b"`, `"Action":"c:d"`), docPolicy(`"Action":"c:d"`, `"Action":"a:b"`, `"Action":["A:B"]`), same},
		{"one statement and a list of one", `{"Statement":{"Effect":"Allow"}}`, `{"Statement":[{"Effect":"Allow"}]}` + "\r\n", same},
		{"a percent-encoded answer", docPolicy(`"Resource":"a+b c%20"`), url.PathEscape("\n" + docPolicy(`"Resource":"a+b c%20"`)), same},
		statement("value order", `"NotResource":["a","b"]`, `"NotResource":["b","a"]`, same),
		statement("a repeated value, which awspolicyequivalence tells apart", `"Resource":["a","a"]`, `"Resource":["a"]`, same),
		statement("action case, which awspolicyequivalence tells apart", `"Action":"S3:getobject","NotAction":"A:b"`, `"Action":"s3:GetObject","NotAction":"a:B"`, same),
		statement("an empty Sid and Condition", `"Sid":"","Condition":{},"Effect":"Deny"`, `"Effect":"Deny"`, same),
		statement("an account and its root", principal(`"`+id+`"`, root), principal(root), same),
		statement("an account without quotes", `"NotPrincipal":{"AWS":`+id+`}`, `"NotPrincipal":{"AWS":`+root+`}`, same),
		statement("an account and its root in China", principal(`"`+id+`"`), principal(docRoot("aws-cn", id)), same),
		statement("roots of two partitions, reordered", principal(root, docRoot("aws-cn", id)), principal(docRoot("aws-cn", id), root), same),
		statement("services", `"Principal":{"Service":["b","a"],"Federated":["f"]}`, `"Principal":{"Federated":"f","Service":["a","b"]}`, same),
		statement("the case of a variable's key", `"Resource":"b/${aws:UserName}/${AWS:PrincipalTag/T, 'X'}"`, `"Resource":"b/${aws:username}/${aws:principaltag/t, 'X'}"`, same),
		condition("the case of keys, which changes their order", `"StringLike":{"aws:Tag/Z":"${aws:UserId}","aws:Tag/a":"x"}`, `"StringLike":{"aws:tag/z":"${aws:userid}","AWS:Tag/A":"x"}`, same),
		condition("quotes around numbers and Booleans", `"Bool":{"k":false},"NumericEquals":{"k":[1.5,2]}`, `"Bool":{"k":"false"},"NumericEquals":{"k":["2","1.5"]}`, same),
		condition("an address and its /32", `"ForAnyValue:NotIpAddressIfExists":{"k":"192.0.2.1"}`, `"ForAnyValue:NotIpAddressIfExists":{"k":"192.0.2.1/32"}`, same),
		condition("ArnEquals and ArnLike", `"ArnEquals":{"k":"a"},"ForAllValues:ArnNotEqualsIfExists":{"k":"b"}`, `"ArnLike":{"k":"a"},"ForAllValues:ArnNotLikeIfExists":{"k":"b"}`, same),
		{"null statements, on which awspolicyequivalence panics", `{"Statement":[null]}`, `{"Statement": [null]}`, same},

		{"a null statement and none", `{"Statement":[null]}`, `{"Statement":[]}`, differs},
		{"unknown keys, which awspolicyequivalence drops", `{"a":1}`, `{"b":2}`, differs},
		{"two versions", `{"Version":"2008-10-17"}`, `{"Version":"2012-10-17"}`, differs},
		{"no version and the newer", `{}`, `{"Version":"2012-10-17"}`, differs},
		{"no version and the older, which is not confirmed", `{}`, `{"Version":"2008-10-17"}`, differs},
		{"the Id", `{"Id":"a"}`, `{"Id":"b"}`, differs},
		{"variables are text in the older version", `{"Statement":{"Resource":"${aws:UserName}"}}`, `{"Statement":{"Resource":"${aws:username}"}}`, differs},
		{"values swapped between statements", docPolicy(`"Action":"a","Resource":"x"`, `"Action":"b","Resource":"y"`), docPolicy(`"Action":"a","Resource":"y"`, `"Action":"b","Resource":"x"`), differs},
		{"encoded twice", docPolicy(), url.PathEscape(url.PathEscape(docPolicy())), differs},
		statement("percent signs in JSON are text", `"Resource":"a%20b"`, `"Resource":"a b"`, differs),
		statement("everyone and no principal, which awspolicyequivalence equates", `"Principal":"*"`, ``, differs),
		statement("everyone and an empty principal, likewise", `"Principal":"*"`, `"Principal":{}`, differs),
		statement("everyone and a bare ARN, likewise", `"Principal":"*"`, `"Principal":`+root, differs),
		statement("Principal and NotPrincipal, likewise", `"Principal":"*"`, `"NotPrincipal":"*"`, differs),
		statement("a misspelt key, likewise", `"Conditions":{"Bool":{"k":"true"}}`, ``, differs),
		statement("objects as resources, likewise", `"Resource":[{"Ref":"a"}]`, `"Resource":[{"Ref":"b"}]`, differs),
		statement("a repeated key, likewise", `"Effect":"Deny","Effect":"Allow"`, `"Effect":"Allow"`, differs),
		statement("the case of Effect, likewise", `"Effect":"Allow"`, `"Effect":"allow"`, differs),
		condition("2^53+1 and 2^53, likewise", `"NumericEquals":{"k":9007199254740993}`, `"NumericEquals":{"k":9007199254740992}`, differs),
		statement("the spellings of everyone", `"Principal":"*"`, `"Principal":{"AWS":"*"}`, differs),
		statement("a renamed Sid", `"Sid":"A"`, `"Sid":"a"`, differs),
		statement("Action and NotAction", `"Action":"a:b"`, `"NotAction":"a:b"`, differs),
		statement("a Condition that is no object", `"Condition":[]`, ``, differs),
		condition("an operator that holds no object", `"Bool":["a","b"]`, `"Bool":["b","a"]`, differs),
		statement("an empty list and none", `"NotAction":[]`, ``, consistentOnly),
		statement("no principal of one kind", `"Principal":{"AWS":[],"Service":"a"}`, `"Principal":{"Service":"a"}`, consistentOnly),
		{"no text and no policy", "", "{}", consistentOnly},
		{"no text and a policy", "", docPolicy(`"Effect":"Allow"`), differs},
		{"a byte order mark", "\uFEFF" + docPolicy(), docPolicy(), same},
		statement("a list inside a list", `"Action":[["a"]]`, `"Action":["a"]`, differs),
		statement("null and its name", `"Resource":null`, `"Resource":"null"`, differs),
		statement("the Kelvin sign", `"Action":"\u212Ams:a"`, `"Action":"kms:a"`, differs),
		statement("the case of a resource", `"Resource":"A/${aws:username}"`, `"Resource":"a/${aws:username}"`, differs),
		statement("the case of a variable's default", `"Resource":"${aws:a, 'X'}"`, `"Resource":"${aws:a, 'x'}"`, differs),
		statement("braces in a variable's default", `"Resource":"${aws:a, '}${b:X}'}"`, `"Resource":"${aws:a, '}${b:x}'}"`, differs),
		statement("an escaped dollar starts no variable", `"Resource":"${$}{a:X}"`, `"Resource":"${$}{a:x}"`, differs),
		statement("a log group with and without its star", `"Resource":"log-group:g:*"`, `"Resource":"log-group:g"`, differs),
		statement("order under an unknown key", `"Extra":["a","b"]`, `"Extra":["b","a"]`, differs),
		statement("another account", principal(`"`+otherID+`"`), principal(root), differs),
		statement("another partition", principal(docRoot("aws-cn", id)), principal(root), differs),
		statement("an unknown partition", principal(docRoot("other", id)), principal(`"`+id+`"`), differs),
		statement("partitions swapped", principal(root, docRoot("aws-cn", otherID)), principal(docRoot("aws-cn", id), docRoot("aws", otherID)), differs),
		statement("a role that became its unique ID", principal(`"arn:aws:iam::`+id+`:role/a"`), principal(`"AROAEXAMPLE"`), differs),
		statement("the case of a user", principal(`"arn:aws:iam::`+id+`:user/A"`), principal(`"arn:aws:iam::`+id+`:user/a"`), differs),
		statement("a root as a resource", `"Resource":`+root, `"Resource":"`+id+`"`, differs),
		statement("a root as another kind of principal", `"Principal":{"Federated":`+root+`}`, `"Principal":{"Federated":"`+id+`"}`, differs),
		condition("a root in a condition", `"ArnLike":{"k":`+root+`}`, `"ArnLike":{"k":"`+id+`"}`, differs),
		condition("the case of an operator", `"stringEquals":{"k":"a"}`, `"StringEquals":{"k":"a"}`, differs),
		condition("the case of a value", `"StringEquals":{"k":"A"}`, `"StringEquals":{"k":"a"}`, differs),
		condition("StringEquals and StringLike", `"StringEquals":{"k":"*"}`, `"StringLike":{"k":"*"}`, differs),
		condition("IfExists", `"ArnEqualsIfExists":{"k":"a"}`, `"ArnLike":{"k":"a"}`, differs),
		condition("a set prefix", `"ForAllValues:StringLike":{"k":"a"}`, `"ForAnyValue:StringLike":{"k":"a"}`, differs),
		condition("an empty list of values", `"ForAllValues:StringEquals":{"k":[]}`, ``, differs),
		condition("keys that differ in case are not merged", `"StringLike":{"K":"a","k":"b"}`, `"StringLike":{"k":["a","b"]}`, differs),
		condition("both ARN operators must hold", `"ArnEquals":{"k":"a"},"ArnLike":{"k":"b"}`, `"ArnLike":{"k":["a","b"]}`, differs),
		condition("1 and 1.0", `"StringEquals":{"k":1}`, `"StringEquals":{"k":1.0}`, differs),
		condition("true and True", `"Bool":{"k":true}`, `"Bool":{"k":"True"}`, differs),
		condition("/32 under another operator", `"StringEquals":{"k":"192.0.2.1"}`, `"StringEquals":{"k":"192.0.2.1/32"}`, differs),
		condition("/32 on an IPv6 address", `"IpAddress":{"k":"2001:db8::"}`, `"IpAddress":{"k":"2001:db8::/32"}`, differs),
	}
}()

func TestIAMPolicy(t *testing.T) {
	checkPairs(t, normalize.IAMPolicy{}, policyPairs)
	checkUnreadable(t, normalize.IAMPolicy{}, []unreadable{
		{"nothing", "", "empty"},
		{"a list", "[]", "must be a JSON object"},
		{"a broken escape", "%7B%7", "hexadecimal digits"},
		{"a repeated key", `{"Statement":[],"Statement":[]}`, "a key is repeated"},
	})
}

func ExampleDecodeIAMPolicy() {
	const answer = "%7B%22Version%22%3A%20%222012-10-17%22%7D"
	fmt.Println(normalize.DecodeIAMPolicy(answer))
	fmt.Println(normalize.IAMPolicy{}.Validate(answer))
	// Output:
	// {"Version": "2012-10-17"} <nil>
	// the policy is percent-encoded, and AWS accepts only plain JSON
}

func TestIAMPolicyReconcileStoresPlainJSON(t *testing.T) {
	applied, drifted := docPolicy(`"Resource":["a+b"]`), docPolicy(`"Resource":"a+c%20"`)
	rule := normalize.IAMPolicy{}
	assert.Equal(t, applied, rule.Reconcile(applied, url.PathEscape(docPolicy(`"Resource":"a+b"`))))
	assert.Equal(t, drifted, rule.Reconcile(applied, url.PathEscape(drifted)))
	assert.Equal(t, drifted, rule.Reconcile("", drifted))
	assert.Equal(t, "%7", rule.Reconcile(applied, "%7"))
}

func TestIAMPolicyLikeAWSProvider(t *testing.T) {
	rule, statement := normalize.IAMPolicy{LikeAWSProvider: true}, docStatementPair
	checkPairs(t, rule, []pair[string]{
		{"no text and no policy", " \n", "{}", same},
		{"no statement", `{"Version":"2012-10-17","Id":"","Statement":[]}`, `{"Version":"2012-10-17"}`, same},
		{"a list of one policy", "[" + docPolicy(`"Action":"a"`) + "]", docPolicy(`"Action":["a"]`), same},
		statement("empty elements", `"Action":"a","NotAction":[],"Resource":null,"Sid":null,"Condition":null,"Principal":{"AWS":[]}`, `"Action":"a"`, same),
		statement("the case of Effect", `"Effect":"allow"`, `"Effect":"Allow"`, same),
		{"no text and a policy", "", docPolicy(`"Action":"a"`), differs},
		{"a list of two policies", "[{},{}]", "{}", differs},
		statement("another Effect", `"Effect":"deny"`, `"Effect":"Allow"`, differs),
		statement("everyone and no principal", `"Principal":"*"`, `"Principal":{}`, differs),
		statement("an empty list under an unknown key", `"Actions":[]`, ``, differs),
		docConditionPair("a condition with no values", `"ForAllValues:StringEquals":{"k":[]}`, `"ForAllValues:StringEquals":{}`, differs),
	})
	require.NoError(t, rule.Validate(""))
}

func TestIAMPolicyFoldEveryone(t *testing.T) {
	checkPairs(t, normalize.IAMPolicy{FoldEveryone: true}, []pair[string]{
		docStatementPair("any AWS principal", `"Principal":{"AWS":["*"]}`, `"Principal":"*"`, same),
		docStatementPair("the star map", `"Principal":{"*":"*"}`, `"Principal":"*"`, same),
		docStatementPair("any service", `"Principal":{"Service":"*"}`, `"Principal":"*"`, differs),
		docStatementPair("a further principal", `"Principal":{"AWS":"*","Service":"a"}`, `"Principal":"*"`, differs),
		docStatementPair("one account", `"Principal":{"AWS":"111122223333"}`, `"Principal":"*"`, differs),
		docStatementPair("no principal", ``, `"Principal":"*"`, differs),
	})
}

func TestIAMPolicyPartition(t *testing.T) {
	const id = "111122223333"
	bare, china := `"Principal":{"AWS":"`+id+`"}`, `"Principal":{"AWS":`+docRoot("aws-cn", id)+`}`
	checkPairs(t, normalize.IAMPolicy{Partition: "aws-cn"}, []pair[string]{
		docStatementPair("its own root", bare, china, same),
		docStatementPair("another partition's root", bare, `"Principal":{"AWS":`+docRoot("aws", id)+`}`, differs),
	})

	_, err := normalize.IAMPolicy{Partition: "aws-cn"}.Canonical(docPolicy(china))
	require.NoError(t, err)
	_, err = normalize.IAMPolicy{}.Canonical(docPolicy(china))
	require.ErrorIs(t, err, normalize.ErrNoCanonicalForm)
	require.NoError(t, normalize.IAMPolicy{}.Validate(docPolicy(china)))
	assert.Equal(t, normalize.Hash(normalize.IAMPolicy{}, docPolicy(bare)), normalize.Hash(normalize.IAMPolicy{}, docPolicy(china)))
}

func FuzzIAMPolicy(f *testing.F) {
	docFuzz(f, normalize.IAMPolicy{FoldEveryone: true}, policyPairs, func(t *testing.T, want, have string) {
		requireNoShortcutShows(t, iam.Options{DropEmpty: true, Forgiving: true}, want, have)
	})
}

// docStatement is the model of a statement: the values at each path, such as "Principal AWS".
type docStatement map[string][]string

func (r *docRandom) statements() []docStatement {
	pools := docStatement{
		"Action": {"s3:get", "s3:put", "ec2:*"}, "NotResource": {"a", "A", "b"}, "Principal AWS": {"111122223333", "444455556666", "role"},
		"Condition StringLike aws:tag": {"x", "X", "true"}, "Condition IpAddress aws:ip": {"192.0.2.1", "192.0.2.0/24"},
	}
	statements := make([]docStatement, 1+r.IntN(20))
	for i := range statements {
		statements[i] = docStatement{"Effect": {docPick(r, "Allow", "Deny")}}
		for _, path := range slices.Sorted(maps.Keys(pools)) {
			if !r.sometimes() {
				statements[i][path] = docShuffled(r, pools[path])[:1+r.IntN(2)]
			}
		}
	}
	return statements
}

func (r *docRandom) changeStatements(statements []docStatement) []docStatement {
	statements, i := slices.Clone(statements), r.IntN(len(statements))
	statements[i] = maps.Clone(statements[i])
	path := docPick(r, slices.Sorted(maps.Keys(statements[i]))...)
	statements[i][path] = append([]string{"new"}, statements[i][path][r.IntN(2):]...)
	return statements
}

func (r *docRandom) policy(statements []docStatement) string {
	spellings := func(path, value string) []any {
		switch {
		case path == "Action":
			return []any{value, strings.ToUpper(value)}
		case value == "true":
			return []any{value, true}
		case value == "192.0.2.1":
			return []any{value, value + "/32"}
		case value == "111122223333":
			return []any{value, "arn:aws:iam::" + value + ":root"}
		}
		return []any{value}
	}
	set := func(n int, item func(i int) any) any {
		var items []any
		for _, i := range append(r.Perm(n), r.Perm(n)[:r.IntN(2)]...) {
			items = append(items, item(i))
		}
		if len(items) == 1 && r.sometimes() {
			return items[0]
		}
		return items
	}
	text := r.json(docObject{"Version": "2012-10-17", "Statement": set(len(statements), func(i int) any {
		statement := docPick(r, docObject{}, docObject{"Sid": ""}, docObject{"Condition": docObject{}})
		for _, path := range slices.Sorted(maps.Keys(statements[i])) {
			values, parent := statements[i][path], statement
			steps := strings.Fields(strings.Replace(path, "aws:", docPick(r, "aws:", "AWS:"), 1))
			for ; len(steps) > 1; steps = steps[1:] {
				if parent[steps[0]] == nil {
					parent[steps[0]] = docObject{}
				}
				parent = parent[steps[0]].(docObject)
			}
			parent[steps[0]] = set(len(values), func(k int) any { return docPick(r, spellings(path, values[k])...) })
		}
		statement["Effect"] = statements[i]["Effect"][0]
		return statement
	})})
	return text
}

func TestIAMPolicyProperties(t *testing.T) {
	docProperties(t, normalize.IAMPolicy{}, (*docRandom).statements, (*docRandom).changeStatements, (*docRandom).policy,
		func(a, b string) bool { return reflect.DeepEqual(slowPolicy(a), slowPolicy(b)) })
}

var slowRootARN = regexp.MustCompile(`^arn:aws:iam::(\d{12}):root$`)

// slowPolicy returns the set of a policy's statements, each as the set of its paths to a value.
func slowPolicy(s string) map[string]bool {
	var walk func(facts map[string]bool, path string, value any)
	walk = func(facts map[string]bool, path string, value any) {
		switch value := value.(type) {
		case docObject:
			for name, member := range value {
				if strings.HasPrefix(path, "/Condition/") {
					name = strings.ToLower(name)
				}
				walk(facts, path+"/"+name, member)
			}
		case []any:
			for _, item := range value {
				walk(facts, path, item)
			}
		default:
			text := fmt.Sprint(value)
			switch path {
			case "/Action":
				text = strings.ToLower(text)
			case "/Principal/AWS":
				text = slowRootARN.ReplaceAllString(text, "$1")
			case "/Condition/IpAddress/aws:ip":
				text = strings.TrimSuffix(text, "/32")
			}
			facts[path+"="+text] = true
		}
	}
	statement := docDecode(s).(docObject)["Statement"]
	statements, isList := statement.([]any)
	if !isList {
		statements = []any{statement}
	}
	set := map[string]bool{}
	for _, statement := range statements {
		facts := map[string]bool{"/Sid=": true}
		walk(facts, "", statement)
		set[fmt.Sprint(facts)] = true
	}
	return set
}
