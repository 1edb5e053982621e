package declare

import (
	"errors"
	"fmt"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// check finds the mistakes that only show once everything is declared.
func (sc *Schema) check(n *shape.Node, b *Behavior) error {
	if b.IsShared() {
		if err := checkSharing(n, b); err != nil {
			return err
		}
	}
	recorded := b.recordedBy()
	switch {
	case b.UnknownReplaces && b.UnknownDoesNotReplace:
		return errors.New("UnknownReplaces and UnknownDoesNotReplace contradict each other")
	case b.AnsweredIn != nil && b.IgnoreAnswer:
		return errors.New("IgnoreAnswer would hide the drift that AnsweredIn shows, so leave it out")
	case (b.ManagedKeys || b.WithOthers || n.IsMinimum()) && (n.HasTwin || n.Inside(func(up *shape.Node) bool { return up.HasTwin })):
		return errors.New("under AnsweredIn an update cannot send back what the service holds beyond state, so it does not go with ManagedKeysOnly, ManagedElementsOnly or a minimum")
	case b.MergedInto != nil && (b.ManagedKeys || b.IgnoreAnswer):
		return errors.New("MergeDefaults works this map out from the merged one, so put ManagedKeysOnly or IgnoreAnswer there")
	case b.ReplaceOnSecret && !b.Watched:
		return errors.New("RequiresReplaceOnSecretChange needs UnknownOnSecretChange on a Computed attribute, " +
			"since only an update can record the secret after an import")
	case recorded != "" && !sc.KeepsRecords:
		return fmt.Errorf("%s keeps a record in private state, and this resource is on neither SDK, so its private state is not ours to extend", recorded)
	case n.IsExact():
		return nil
	case recorded != "":
		return needsKey(recorded)
	case b.ManagedKeys:
		return needsKey("ManagedKeysOnly")
	case n.IsMinimum():
		return needsKey("a rule for a minimum, such as AtLeast,")
	}
	return nil
}

// recordedBy names the modifier that cannot work at the node without a record, or is "".
func (b *Behavior) recordedBy() string {
	switch {
	case b.Watched:
		return "UnknownOnSecretChange"
	case b.Reset != nil && b.Reset.DefaultIs == nil && b.Reset.DefaultFrom == nil:
		return "ResetOnRemoval without a default"
	}
	return ""
}

// needsKey refuses a modifier that would record or send one element's value for another, if we guessed wrong.
func needsKey(modifier string) error {
	return fmt.Errorf("%s must know which element is which, and this one is in a list or set without a key. "+
		"Add a key with UseStateByKey, or limit the blocks to one", modifier)
}
