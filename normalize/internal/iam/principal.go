package iam

import (
	"iter"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var partitions = []string{"aws", "aws-cn", "aws-us-gov", "aws-iso", "aws-iso-b", "aws-iso-e", "aws-iso-f", "aws-eusc"}

func (f *folder) principal(principal *document.Node) {
	if !isObject(principal) {
		return
	}
	principal.Keep(func(kind *document.Node) bool {
		switch kind.Name() {
		case "AWS":
			f.values(kind, f.account)
		case "Service", "Federated", "CanonicalUser", "*":
			f.values(kind, verbatim)
		}
		return !f.isDropped(kind)
	})
	if f.FoldEveryone && principal.Name() == "Principal" && isEveryone(principal.Items()) {
		principal.Set(document.Scalar(document.String, "*"))
	}
}

func isEveryone(kinds []document.Node) bool {
	if len(kinds) != 1 {
		return false
	}
	only := &kinds[0]
	return (only.Name() == "AWS" || only.Name() == "*") &&
		only.Kind() == document.Set && len(only.Items()) == 1 && only.Items()[0].Text() == "*"
}

// account returns the account ID of a root ARN, and any other principal as it is.
func (f *folder) account(principal string) string {
	if partition, id := f.cutRoot(principal); partition != "" && partition == f.rootPartition {
		return id
	}
	return principal
}

// cutRoot returns the parts of a root ARN in an accepted partition, or two empty strings.
func (o Options) cutRoot(principal string) (partition, id string) {
	rest, isRoot := strings.CutSuffix(principal, ":root")
	rest, isARN := strings.CutPrefix(rest, "arn:")
	if !isRoot || !isARN {
		return "", ""
	}
	partition, id, _ = strings.Cut(rest, ":iam::")
	isAccepted := partition == o.Partition || o.Partition == "" && slices.Contains(partitions, partition)
	if !isAccepted || len(id) != 12 || strings.ContainsFunc(id, func(c rune) bool { return c < '0' || c > '9' }) {
		return "", ""
	}
	return partition, id
}

// onlyPartition returns the partition of a policy's root ARNs. It returns "" if they are in
// several, since account IDs would no longer say which account is in which.
func (o Options) onlyPartition(policy *document.Node) (only string) {
	for statement := range oneOrMany(policy.Member("Statement")) {
		for _, element := range [...]string{"Principal", "NotPrincipal"} {
			for principal := range oneOrMany(statement.Member(element).Member("AWS")) {
				switch partition, _ := o.cutRoot(principal.Text()); {
				case only == "":
					only = partition
				case partition != "" && partition != only:
					return ""
				}
			}
		}
	}
	return only
}

// oneOrMany yields the elements of a list, or else n itself unless it is nil.
func oneOrMany(n *document.Node) iter.Seq[*document.Node] {
	return func(yield func(*document.Node) bool) {
		switch {
		case n == nil:
		case n.IsList():
			for i := range n.Items() {
				if !yield(&n.Items()[i]) {
					return
				}
			}
		default:
			yield(n)
		}
	}
}
