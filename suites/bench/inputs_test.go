package bench

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// The inputs are generated in the shapes of real documents. A model is an object, a list,
// a json.Number or another Go scalar. Each is written twice: once as a person or jsonencode
// would, and once as a service answers.
type (
	object = map[string]any
	list   = []any
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func shuffled[T any](random *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func repeated(n int, item func(i int) any) list {
	items := make(list, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// jsonStyle writes JSON with each object's members in a random order. Strings are escaped as jsonencode does.
type jsonStyle struct {
	*rand.Rand
	indent string
}

func (s jsonStyle) text(model any) string {
	var b strings.Builder
	s.write(&b, model, "\n")
	return b.String()
}

func (s jsonStyle) write(b *strings.Builder, model any, newline string) {
	inner, colon := newline+s.indent, ": "
	if s.indent == "" {
		inner, newline, colon = "", "", ":"
	}
	container := func(brackets string, size int, item func(i int)) {
		b.WriteByte(brackets[0])
		for i := range size {
			b.WriteString(strings.Repeat(",", min(i, 1)) + inner)
			item(i)
		}
		b.WriteString(strings.Repeat(newline, min(size, 1)) + brackets[1:])
	}
	switch model := model.(type) {
	case object:
		names := shuffled(s.Rand, slices.Sorted(maps.Keys(model)))
		container("{}", len(names), func(i int) {
			b.WriteString(marshal(names[i]) + colon)
			s.write(b, model[names[i]], inner)
		})
	case list:
		container("[]", len(model), func(i int) { s.write(b, model[i], inner) })
	default:
		b.WriteString(marshal(model))
	}
}

func marshal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// jsonShapes make the i-th item of a document.
var jsonShapes = []struct {
	name, indent string
	item         func(random *rand.Rand, i int) any
}{
	{"records", "", inventoryItem},
	{"indented", "    ", inventoryItem},
	{"dashboard", "  ", func(random *rand.Rand, i int) any {
		return object{"type": "metric", "x": i % 4 * 6, "y": i / 4 * 6, "properties": object{
			"metrics": list{list{"AWS/EC2", "CPUUtilization", "InstanceId", fmt.Sprintf("i-%017x", random.Uint64())}},
			"period":  300, "stat": pick(random, "Average", "p99"),
		}}
	}},
	{"escapes", "", func(random *rand.Rand, i int) any {
		return object{
			"script":  fmt.Sprintf("set -e\nif [ \"$N\" -gt %d ] && test -f a; then\n\techo \"über\" > C:\\logs\nfi\n", random.IntN(100)),
			"payload": marshal(object{"id": i, "source": "aws.ec2", "state": list{"running", "stopped"}}),
		}
	}},
	{"floats", "", func(random *rand.Rand, _ int) any {
		return object{"at": repeated(4, func(int) any { return list{random.Float64()*360 - 180, random.Float64() * 90} }), "weight": json.Number("1.50")}
	}},
	{"long_strings", "", func(random *rand.Rand, i int) any {
		data := make([]byte, 120+min(i, 1)*random.IntN(2000))
		for k := range data {
			data[k] = byte(random.Uint32())
		}
		return object{"name": fmt.Sprint("certificate-", i), "body": base64.StdEncoding.EncodeToString(data)}
	}},
}

func inventoryItem(random *rand.Rand, i int) any {
	return object{
		"id": 1000 + i, "name": fmt.Sprint("service-", i), "enabled": random.IntN(2) == 0, "weight": 0.25,
		"zones":  list{"us-east-1a", "us-east-1b"},
		"labels": object{"team": pick(random, "platform", "data", "web"), "stage": "production", "owner": nil},
	}
}

// itemsOfSize returns at least one item, and about size bytes of them.
func itemsOfSize(size int, indent string, item func(*rand.Rand, int) any) (items list) {
	for random := seeded(0); size > 100; {
		items = append(items, item(random, len(items)))
		size -= len(jsonStyle{random, indent}.text(list{items[len(items)-1:]}))
	}
	return items
}

// statement is a policy's i-th statement. An answer has single values for lists of one, root
// ARNs for account IDs, quoted Booleans, and its lists in another order.
func statement(i int, answer bool) object {
	random, order := seeded(i), seeded(-i)
	values := func(items ...any) any {
		switch {
		case !answer:
			return items
		case len(items) == 1:
			return items[0]
		}
		return shuffled(order, items)
	}
	bucket, account := fmt.Sprint("arn:aws:s3:::example-logs-", i), fmt.Sprint(111122220000+i)
	var secure any = true
	if answer {
		account, secure = "arn:aws:iam::"+account+":root", "true"
	}
	actions := shuffled(random, list{"s3:GetObject", "s3:PutObject", "s3:ListBucket", "s3:GetBucketLocation", "s3:DeleteObject"})
	return object{
		"Effect":    "Allow",
		"Principal": pick(random, object{"AWS": values(account)}, object{"Service": values("logging.s3.amazonaws.com")}),
		"Action":    values(actions[:1+random.IntN(4)]...),
		"Resource":  values(bucket, bucket+"/*"),
		"Condition": pick(random,
			object{"StringEquals": object{"aws:SourceAccount": values("111122223333")}, "ArnLike": object{"aws:SourceArn": values(bucket)}},
			object{"Bool": object{"aws:SecureTransport": values(secure)}},
			object{"IpAddress": object{"aws:SourceIp": values("192.0.2.0/24", "203.0.113.7/32")}},
			object{"StringLike": object{"s3:prefix": values("home/", "home/${aws:username}/*")}}),
	}
}

// container is a task's i-th container. An answer has ECS's defaults, and its variables in another order.
func container(i int, answer bool) object {
	name, port := fmt.Sprint("app-", i), object{"containerPort": 8080 + i}
	variables := repeated(8, func(k int) any { return object{"name": fmt.Sprint("SETTING_", k), "value": fmt.Sprint("value-", i*k)} })
	c := object{
		"name": name, "image": "111122223333.dkr.ecr.us-east-1.amazonaws.com/" + name + ":1.4.2", "memory": 512,
		"portMappings": list{port}, "environment": variables,
		"secrets":     list{object{"name": "TOKEN", "valueFrom": "arn:aws:ssm:us-east-1:111122223333:parameter/" + name}},
		"healthCheck": object{"command": list{"CMD-SHELL", "curl -f http://localhost/ > /dev/null || exit 1"}, "interval": 10, "retries": 3, "timeout": 5},
		"logConfiguration": object{"logDriver": "awslogs", "options": object{
			"awslogs-group": "/ecs/" + name, "awslogs-region": "us-east-1", "awslogs-stream-prefix": "ecs",
		}},
	}
	if answer {
		maps.Copy(port, object{"hostPort": 8080 + i, "protocol": "tcp"})
		maps.Copy(c, object{"cpu": 0, "essential": true, "mountPoints": list{}, "volumesFrom": list{}, "environment": shuffled(seeded(i), variables)})
	}
	return c
}

// numbered joins n copies of text, in which "§" is each one's number.
func numbered(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(text, "§", fmt.Sprint(i)))
	}
	return b.String()
}

const deployment = `# Service §
app-§:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: app-§
    labels: {team: platform, stage: production}
  spec:
    replicas: 3
    containers:
      - name: app
        image: "registry.example.com/app:1.4.§"
        args: ["--port", "8080"]
        resources:
          limits: {cpu: 0.5, memory: 512Mi}
        env:
          - {name: DEBUG, value: "false"}
          - {name: PEER, value: 10.0.0.1}
`

const script = `step-§:
  description: >-
    Builds the image, and pushes it
    to the registry.
  run: |
    set -euo pipefail
    docker build --tag "registry.example.com/app:§" .
    docker push "registry.example.com/app:§"
`

const shortResource = `  Queue§:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub "${AWS::StackName}-§"
      DelaySeconds: 5
      KmsMasterKeyId: !If [HasKey, !GetAtt Key.Arn, !Ref "AWS::NoValue"]
      Tags:
        - Key: team
          Value: !Ref Team
`

const brokerQueue = `    <!-- Queue § -->
    <policyEntry queue="orders.§.&gt;" producerFlowControl="true" memoryLimit="1mb">
      <pendingMessageLimitStrategy>
        <constantPendingMessageLimitStrategy limit="1000"/>
      </pendingMessageLimitStrategy>
      <description>Orders &amp; refunds of region §</description>
    </policyEntry>
`

const samlAttribute = `    <md:RequestedAttribute Name="urn:oid:2.5.4.§" isRequired="true">
      <saml:AttributeValue xsi:type="xs:string">value-§</saml:AttributeValue>
    </md:RequestedAttribute>
`
