package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
)

func localARN(service, resource string) string {
	return "arn:aws:" + service + ":us-east-1:111122223333:" + resource
}

var nameOrARNCases = []pair[string]{
	{"key ID", "1234abcd", localARN("kms", "key/1234abcd"), oneWay},
	{"alias", "alias/team/db", localARN("kms", "alias/team/db"), oneWay},
	{"an alias needs its prefix", "db", localARN("kms", "alias/db"), differs},
	{"cluster", "web", localARN("ecs", "cluster/web"), oneWay},
	{"a mere suffix", "web", localARN("ecs", "cluster/old-web"), differs},
	{"another region", "web", "arn:aws:ecs:eu-west-1:111122223333:cluster/web", differs},
	{"another account", "web", "arn:aws:ecs:us-east-1:444455556666:cluster/web", differs},
	{"another partition", "app", "arn:aws-cn:iam::111122223333:role/app", differs},
	{"a task's ID is unique without its cluster", "0a1b", localARN("ecs", "task/web/0a1b"), oneWay},
	{"a service's name is not", "api", localARN("ecs", "service/web/api"), differs},
	{"revision", "app:3", localARN("ecs", "task-definition/app:3"), oneWay},
	{"the latest revision moves", "app", localARN("ecs", "task-definition/app:3"), differs},
	{"a revision is no name", "3", localARN("ecs", "task-definition/app:3"), differs},
	{"qualified function", "fn:live", localARN("lambda", "function:fn:live"), oneWay},
	{"partial function ARN", "111122223333:function:fn", localARN("lambda", "function:fn"), oneWay},
	{"qualifier on one side", "fn", localARN("lambda", "function:fn:$LATEST"), differs},
	{"a qualifier is no name", "live", localARN("lambda", "function:fn:live"), differs},
	{"IAM path left out", "app", "arn:aws:iam::111122223333:role/org/team/app", oneWay},
	{"IAM path given", "/org/team/app", "arn:aws:iam::111122223333:role/org/team/app", oneWay},
	{"part of an IAM path", "team/app", "arn:aws:iam::111122223333:role/org/team/app", differs},
	{"a path segment", "team", "arn:aws:iam::111122223333:role/team/app", differs},
	{"two ARNs with different paths", "arn:aws:iam::111122223333:role/app", "arn:aws:iam::111122223333:role/team/app", differs},
	{"a provider's URL is no IAM path", "ABC", "arn:aws:iam::111122223333:oidc-provider/example.com/id/ABC", differs},
	{"a policy that AWS manages", "ReadOnlyAccess", "arn:aws:iam::aws:policy/ReadOnlyAccess", differs},
	{"the root has no name", "root", "arn:aws:iam::111122223333:root", differs},
	{"a session", "me", "arn:aws:sts::111122223333:assumed-role/app/me", differs},
	{"topic", "alerts.fifo", localARN("sns", "alerts.fifo"), oneWay},
	{"the name held may be a queue's", localARN("sns", "alerts"), "alerts", consistentOnly},
	{"a subscription's suffix", "0a1b", localARN("sns", "alerts:0a1b"), differs},
	{"bucket", "logs", "arn:aws:s3:::logs", oneWay},
	{"hosted zone", "Z0123", "arn:aws:route53:::hostedzone/Z0123", oneWay},
	{"snapshot", "snap-0a", "arn:aws:ec2:us-east-1::snapshot/snap-0a", oneWay},
	{"a role needs its account", "app", "arn:aws:iam:::role/app", differs},
	{"a bucket's objects", "logs", "arn:aws:s3:::logs/*", differs},
	{"an object is no bucket", "logs", "arn:aws:s3:::other/logs", differs},
	{"log group", "/app/api", localARN("logs", "log-group:/app/api:*"), oneWay},
	{"end of a log group's name", "api", localARN("logs", "log-group:/app/api"), differs},
	{"parameter in a hierarchy", "/app/db", localARN("ssm", "parameter/app/db"), oneWay},
	{"end of a parameter's name", "db", localARN("ssm", "parameter/app/db"), differs},
	{"secret without a suffix", "app/db", localARN("secretsmanager", "secret:app/db"), oneWay},
	{"secret with its suffix", "app/db", localARN("secretsmanager", "secret:app/db-AbC123"), consistentOnly},
	{"a name that looks like a suffix", "db-AbC123", localARN("secretsmanager", "secret:db-AbC123"), differs},
	{"a recreated secret", localARN("secretsmanager", "secret:db-AbC123"), localARN("secretsmanager", "secret:db-XyZ789"), differs},
	{"empty name", "", localARN("ecs", "cluster/"), differs},
}

func TestNameOrARN(t *testing.T) {
	checkPairs(t, normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}, nameOrARNCases)
	checkPairs(t, normalize.NameOrARN{Account: "111122223333", Region: "us-east-1", Kind: "sqs"}, []pair[string]{
		{"a queue", localARN("sqs", "alerts"), "alerts", same},
		{"a topic", localARN("sns", "alerts"), "alerts", differs},
	})
	checkPairs(t, normalize.NameOrARN{Account: "111122223333", Kind: "iam:role"}, []pair[string]{
		{"a role", "arn:aws:iam::111122223333:role/app", "app", same},
		{"a user", "arn:aws:iam::111122223333:user/app", "app", differs},
	})
	checkPairs(t, normalize.NameOrARN{}, []pair[string]{
		{"no account", "app", "arn:aws:iam::111122223333:role/app", differs},
		{"no account, even for a bucket", "logs", "arn:aws:s3:::logs", differs},
	})
	checkPairs(t, normalize.NameOrARN{Account: "111122223333"}, []pair[string]{
		{"a global resource needs no region", "app", "arn:aws-cn:iam::111122223333:role/app", oneWay},
		{"a regional one does", "web", localARN("ecs", "cluster/web"), differs},
	})
	checkUnreadable(t, normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}, []unreadable{
		{"cut short", "arn:aws:ecs:us-east-1", "must have the form"},
		{"empty", "", "empty"},
	})
}

func FuzzNameOrARN(f *testing.F) {
	fuzzRule(f, normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}, nameOrARNCases)
}

func TestNameOrARNInEveryPartition(t *testing.T) {
	regions := entries{
		"aws": "us-east-1", "aws-cn": "cn-north-1", "aws-us-gov": "us-gov-west-1", "aws-iso": "us-iso-east-1",
		"aws-iso-b": "us-isob-east-1", "aws-iso-e": "eu-isoe-west-1", "aws-iso-f": "us-isof-south-1", "aws-eusc": "eusc-de-east-1",
	}
	for home, region := range regions {
		rule := normalize.NameOrARN{Account: "111122223333", Region: region}
		for partition := range regions {
			assert.Equal(t, partition == home, rule.Satisfied("app", "arn:"+partition+":iam::111122223333:role/app"), "%s from %s", partition, region)
		}
	}
}

func ExampleNameOrARN() {
	rule := normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}
	// In Read: the name stays in state, unless the role is another account's.
	fmt.Println(normalize.Reconcile(rule, "app", "arn:aws:iam::111122223333:role/team/app"))
	fmt.Println(normalize.Reconcile(rule, "app", "arn:aws:iam::444455556666:role/app"))
	// Output:
	// app
	// arn:aws:iam::444455556666:role/app
}

func TestNameOrARNKeepsTheIDOfAnAPI(t *testing.T) {
	const stage = "arn:aws:execute-api:us-east-1:111122223333:a1b2c3/prod"
	checkPairs(t, normalize.NameOrARN{Account: "111122223333", Region: "us-east-1", Kind: "execute-api"}, []pair[string]{
		{"the API and its stage", "a1b2c3/prod", stage, same},
		{"the stage of any API", "prod", stage, differs},
	})
}
