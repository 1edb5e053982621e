package normalize

import (
	"errors"
	"strings"
)

type arn struct{ partition, service, region, account, resource string }

func isARN(s string) bool { return strings.HasPrefix(s, "arn:") }

// parseARN splits at the first five colons only: a resource may hold more.
func parseARN(s string) (arn, error) {
	var parsed arn
	rest, ok := strings.CutPrefix(s, "arn:")
	for _, field := range [...]*string{&parsed.partition, &parsed.service, &parsed.region, &parsed.account} {
		*field, rest, _ = strings.Cut(rest, ":")
	}
	parsed.resource = rest
	if !ok || parsed.partition == "" || parsed.service == "" || parsed.resource == "" {
		return arn{}, errors.New("an ARN must have the form arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE")
	}
	return parsed, nil
}

// validateIfARN accepts a well-formed ARN, and any other text that is not empty.
func validateIfARN(s string) error {
	if isPadded(s) {
		return errPadded
	}
	if s == "" {
		return errors.New("the value is empty")
	}
	if !isARN(s) {
		return nil
	}
	_, err := parseARN(s)
	return err
}

// partitions gives each partition's region prefix. The last matches every other region.
var partitions = [...]struct{ name, regionPrefix string }{
	{"aws-cn", "cn-"}, {"aws-us-gov", "us-gov-"}, {"aws-iso", "us-iso-"}, {"aws-iso-b", "us-isob-"},
	{"aws-iso-e", "eu-isoe-"}, {"aws-iso-f", "us-isof-"}, {"aws-eusc", "eusc-"}, {"aws", ""},
}

// inPartitionOf reports whether the ARN is in the region's partition, or in any
// known one if region is empty.
func (a arn) inPartitionOf(region string) bool {
	for _, partition := range partitions {
		if region == "" && a.partition == partition.name {
			return true
		}
		if region != "" && strings.HasPrefix(region, partition.regionPrefix) {
			return a.partition == partition.name
		}
	}
	return false
}
