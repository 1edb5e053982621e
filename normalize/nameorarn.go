package normalize

import "strings"

// NameOrARN equates an AWS resource's name or ID with its ARN. A name means the
// caller's own account and region, so until Account is set no name equals an ARN.
// As those come from the provider's configuration, build the rule at run time.
//
// The name is all that follows the ARN's resource type, with any qualifier or
// revision, and never a mere suffix. Only an IAM path, and the cluster before an ECS
// task's or container instance's ID, may be left out. A KMS alias keeps its "alias/".
//
// A bare name does not say what it names: "alerts" may be a queue, and the wanted ARN a
// topic's. So until Kind is set, a name held for a wanted ARN is accepted on read.
//
// Secrets Manager ends an ARN with a hyphen and six random characters, which might
// also be the end of a name. Such an ARN is consistent with the name before them, and
// does not satisfy it.
type NameOrARN struct {
	// Account is the ID of the account that the provider runs in.
	Account string
	// Region is the region that the provider runs in. It also decides the partition.
	// Without it, only the names of global resources equal their ARNs.
	Region string
	// Kind, if set, is what a bare name names: a service, as in "sqs", or a service and
	// a resource type, as in "ecs:cluster". A name then equals an ARN of that kind in both
	// directions, and no other ARN.
	Kind string
}

// Satisfied implements [Rule].
func (r NameOrARN) Satisfied(want, have string) bool {
	if want == have {
		return true
	}
	name, resource, ok := r.nameAndARN(want, have)
	return ok && resource.isNamed(name) && (name == want || r.Kind != "")
}

// Consistent implements [Rule].
func (r NameOrARN) Consistent(want, have string) bool {
	if want == have {
		return true
	}
	name, resource, ok := r.nameAndARN(want, have)
	secret, hasSuffix := resource.secretName()
	return ok && (resource.isNamed(name) || hasSuffix && secret == name)
}

// Validate implements [Validator].
func (NameOrARN) Validate(s string) error { return validateIfARN(s) }

func (NameOrARN) hash(s string) string {
	s = strings.TrimSuffix(s, ":*")
	return s[strings.LastIndexAny(s, ":/")+1:]
}

// nameAndARN reports whether one value is a name and the other an ARN in the caller's scope.
func (r NameOrARN) nameAndARN(a, b string) (name string, resource arn, ok bool) {
	if isARN(a) {
		a, b = b, a
	}
	resource, err := parseARN(b)
	if err != nil || a == "" || isARN(a) || r.Account == "" || !resource.isOfKind(r.Kind) {
		return "", arn{}, false
	}
	return a, resource, resource.inPartitionOf(r.Region) &&
		(resource.region == "" || resource.region == r.Region) &&
		(resource.account == r.Account || resource.needsNoAccount())
}

func (a arn) isOfKind(kind string) bool {
	service, resourceType, hasType := strings.Cut(kind, ":")
	isOfType := strings.HasPrefix(a.resource, resourceType+"/") || strings.HasPrefix(a.resource, resourceType+":")
	return kind == "" || a.service == service && (!hasType || isOfType)
}

// needsNoAccount is for buckets, hosted zones, images and snapshots, whose names or IDs
// are unique across accounts.
func (a arn) needsNoAccount() bool {
	return a.isBucket() || a.account == "" && (a.service == "route53" || a.service == "ec2")
}

func (a arn) isBucket() bool { return a.service == "s3" && a.region == "" && a.account == "" }

func (a arn) isNamed(name string) bool {
	separator := strings.IndexAny(a.resource, ":/")
	kind, rest := a.resource[:max(separator, 0)], a.resource[separator+1:]
	last := rest[strings.LastIndexByte(rest, '/')+1:]
	switch a.service {
	case "sns", "sqs", "codecommit", "codepipeline", "execute-api": // no resource type comes first
		return name == a.resource
	case "iam":
		switch kind {
		case "role", "user", "group", "policy", "instance-profile", "server-certificate", "mfa":
			return name == last || strings.TrimPrefix(name, "/") == rest
		case "":
			return false
		}
	case "ecs":
		return name == rest || name == last && (kind == "task" || kind == "container-instance")
	case "lambda":
		return name == rest || name == a.account+":"+a.resource
	case "logs":
		return name == strings.TrimSuffix(rest, ":*")
	case "ssm":
		if kind == "parameter" { // a name in a hierarchy needs its leading slash, which the ARN drops
			return name == "/"+rest || name == rest && rest == last
		}
	}
	if a.isBucket() || a.service == "kms" && kind == "alias" {
		return name == a.resource
	}
	_, ambiguous := a.secretName()
	return name == rest && !ambiguous
}

// secretName returns a secret's name if the ARN ends in what may be the random suffix.
func (a arn) secretName() (name string, hasSuffix bool) {
	name, isSecret := strings.CutPrefix(a.resource, "secret:")
	hyphen := len(name) - len("-AbC123")
	if a.service != "secretsmanager" || !isSecret || hyphen < 1 || name[hyphen] != '-' {
		return "", false
	}
	return name[:hyphen], consistsOf(name[hyphen+1:], isAlphanumeric)
}
