package structure_test

import (
	"context"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/suites/served"
)

func functionNameOrARN(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
	account, err := s.DataSource(ctx, "test_lookup", values{"key": "account"})
	rule := normalize.NameOrARN{Account: account.At("value").String(), Region: s.Provider("region").String(), Kind: "lambda:function"}
	return planmodifiers.UseStateIfSatisfied(rule), err
}

// single is a sample of a resource with one attribute, "value".
func single(config, answer, nearMiss any) sample {
	return sample{values{"value": config}, values{"value": answer}, values{"value": nearMiss}}
}

// byRule fixes an attribute "value" with a rule.
func byRule(attribute served.Attribute, r normalize.Rule[string]) fix {
	return fix{schema: fields{"value": attribute}, declared: table{"value": rule(r)}}
}

func policy(statement string) string { return `{"Version":"2012-10-17","Statement":` + statement + `}` }

func TestEachClassOfSuppressorInTheAWSProvider(t *testing.T) {
	for class, c := range map[string]struct {
		fix
		sample
	}{
		"an absent block equals the service's": {
			fix{schema: fields{"value": blocks(fields{"mode": text})}, declared: table{"value": {planmodifiers.AbsentIs([]any{values{"mode": "PassThrough"}})}}},
			single(nil, list{values{"mode": "PassThrough"}}, list{values{"mode": "Active"}}),
		},
		"it depends on another attribute": {
			fix{schema: fields{"type": text, "iops": number}, declared: table{"iops": {planmodifiers.CountsOnlyWhile("type", "io1", "io2", "gp3")}}, storesAfterImport: everyWay},
			sample{values{"type": "gp2", "iops": 3000}, values{"type": "gp2", "iops": 100}, values{"type": "io1", "iops": 3000}},
		},
		"unset equals a default": {
			fix{schema: fields{"value": text}, declared: table{"value": {planmodifiers.AbsentIs("STANDARD")}}},
			single(nil, "STANDARD", "GLACIER"),
		},
		"read only at creation": {
			fix{schema: fields{"value": replacing}, declared: table{"value": {planmodifiers.OnlyAtCreation()}}, importLoses: true, hidesDrift: true},
			single("monday", nil, "friday"),
		},
		"storage grows by itself": {
			fix{schema: fields{"value": number}, declared: table{"value": rule(normalize.AtLeast{})}, importLoses: true, drift: values{"value": 50}},
			single(100, 150, 200),
		},
		"rounding":      {byRule(number, normalize.Rounded{Step: 60, Direction: normalize.RoundUp}), single(90, 120, 130)},
		"a final slash": {byRule(text, normalize.FinalSlash{}), single("s3://logs/app", "s3://logs/app/", "s3://logs/db")},
		"a name against its ARN": {
			fix{schema: fields{"value": replacing}, declared: table{"value": {planmodifiers.From(functionNameOrARN)}}, storesAfterImport: onFramework},
			single("resize", "arn:aws:lambda:us-east-1:111122223333:function:resize", "arn:aws:lambda:us-east-1:444455556666:function:resize"),
		},
		"JSON with one service's defaults": {
			byRule(text, normalize.JSON{Defaults: `{"Logging":{"EnableLogging":false}}`}),
			single(`{"Logging":{}}`, `{"Logging":{"EnableLogging":false}}`, `{"Logging":{"EnableLogging":true}}`),
		},
		"an IAM policy": {
			byRule(text, normalize.IAMPolicy{LikeAWSProvider: true}),
			single(policy(`[{"Effect":"Allow","Action":["s3:GetObject"],"Resource":"*"}]`), policy(`{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}`),
				policy(`{"Effect":"Allow","Action":"s3:*","Resource":"*"}`)),
		},
		"YAML":      {byRule(text, normalize.YAML{}), single("a: 1\nb: [x]\n", "b:\n- x\na: 1\n", "a: 2\nb: [x]\n")},
		"a Boolean": {byRule(text, normalize.Bool{}), single("True", "true", "false")},
		"case":      {byRule(text, normalize.CaseInsensitive{}), single("http", "HTTP", "https")},
	} {
		t.Run(class, func(t *testing.T) { c.endsTheDiff(t, served.SDKTable, c.sample) })
	}
}
