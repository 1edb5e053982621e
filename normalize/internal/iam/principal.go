package iam

import (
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
	rest, isRoot := strings.CutSuffix(principal, ":root")
	if !isRoot || f.keepRootARNs {
		return principal
	}
	rest, isARN := strings.CutPrefix(rest, "arn:")
	partition, id, _ := strings.Cut(rest, ":iam::")
	isKnown := partition == f.Partition || f.Partition == "" && slices.Contains(partitions, partition)
	if !isARN || partition == "" || !isKnown || len(id) != 12 || strings.Trim(id, "0123456789") != "" {
		return principal
	}
	f.mixesPartitions = f.mixesPartitions || f.seenPartition != "" && f.seenPartition != partition
	f.seenPartition = partition
	return id
}
