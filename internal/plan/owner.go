package plan

import (
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Owner returns a test for the records that are this call's to write, or nil if all are.
func (c *Call) Owner() records.Owner {
	if c.Way != ServedTable {
		return nil
	}
	type claim struct {
		topic records.Topic
		node  *shape.Node
	}
	claims := map[claim]bool{}
	note := func(n *shape.Node, b *behavior) {
		// SDKv2 drops the records that nobody claims, and a chooser may not have run in this call.
		mayChoose := c.SDK && len(b.choosers) > 0
		for topic, isOurs := range []bool{
			records.OfResets: b.reset != nil, records.OfSecrets: b.watched,
			records.OfUnmanagedKeys: b.managedKeys || mayChoose, records.OfChanges: true,
		} {
			if isOurs {
				claims[claim{records.Topic(topic), n.Original}] = true
			}
		}
		for ; n != nil; n = n.Element { // A rule may have gone to the elements.
			if n.Rule != nil || mayChoose {
				claims[claim{records.OfAnswers, n.Original}] = true
			}
		}
	}
	for n, b := range c.behaviors {
		note(n, b)
	}
	for n, b := range c.chosen {
		note(n, b)
	}
	return func(topic records.Topic, place string) bool {
		n, err := c.Root.Resolve(shape.ParsePath(place))
		return err == nil && claims[claim{topic, n}]
	}
}
