package plan

import (
	"errors"
	"strings"
)

var (
	errNoDefault = errors.New("SDKv2 does not act on an unknown that is put into its plan, so ResetOnRemoval needs " +
		"the service's default here. Give it with DefaultIs or DefaultFrom")
)

// check finds the mistakes that only show once everything is declared.
func (b *behavior) check() error {
	switch {
	case b.mergedInto != nil && (b.managedKeys || b.ignoreAnswer):
		return errors.New("MergeDefaults works this map out from the merged one, so put ManagedKeysOnly or IgnoreAnswer there")
	case b.replaceOnSecret && !b.watched:
		return errors.New("RequiresReplaceOnSecretChange needs UnknownOnSecretChange on a Computed attribute, " +
			"since only an update can record the secret after an import")
	}
	return nil
}

func byText(a, b error) int { return strings.Compare(a.Error(), b.Error()) }
