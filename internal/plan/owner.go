package plan

import (
	"sync"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// claim is the right to write the records of one topic about one place in the schema.
type claim struct {
	topic records.Topic
	place string
}

// Owner returns a test for the records that are this call's to write, or nil if all are.
func (c *Call) Owner() records.Owner {
	if c.Way != ServedTable {
		return nil
	}
	chosen := sync.OnceValue(func() map[claim]bool { return c.claimsOf(c.chosen) })
	return func(topic records.Topic, place string) bool {
		return c.claims[claim{topic, place}] || chosen()[claim{topic, place}]
	}
}

func (sc *Schema) claimsOf(behaviors map[*shape.Node]*behavior) map[claim]bool {
	claims := map[claim]bool{}
	for n, b := range behaviors {
		// SDKv2 drops the records that nobody claims, and a chooser may not have run in this call.
		mayChoose := sc.SDK && len(b.choosers) > 0
		for topic, isOurs := range []bool{
			records.OfResets: b.reset != nil, records.OfSecrets: b.watched,
			records.OfUnmanagedKeys: b.managedKeys || mayChoose, records.OfChanges: true,
		} {
			if isOurs {
				claims[claim{records.Topic(topic), n.String()}] = true
			}
		}
		if b.recordsStandIns() || mayChoose {
			n.Walk(func(part *shape.Node) { claims[claim{records.OfStandIns, part.String()}] = true })
		}
		for ; n != nil; n = n.Element { // A rule may have gone to the elements.
			if n.Rule != nil || mayChoose {
				claims[claim{records.OfAnswers, n.String()}] = true
			}
		}
	}
	return claims
}
