package normalize

import (
	"errors"
	"strings"
)

// LogGroupARN equates a CloudWatch Logs group's ARN with and without the final ":*".
// Do not use it for the resources of a policy, where the two forms grant different things.
type LogGroupARN struct{}

// Satisfied implements [Rule].
func (r LogGroupARN) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r LogGroupARN) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the ARN without ":*".
func (LogGroupARN) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	s = strings.TrimSuffix(s, ":*")
	group, err := parseARN(s)
	if err != nil {
		return "", err
	}
	name, isGroup := strings.CutPrefix(group.resource, "log-group:")
	if group.service != "logs" || !isGroup || name == "" || strings.ContainsAny(name, ":*"+whiteSpace) {
		return "", errors.New(`a log group's ARN must be of the service "logs" and end in log-group:NAME or log-group:NAME:*`)
	}
	return s, nil
}
