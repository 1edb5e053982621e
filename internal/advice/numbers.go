package advice

import (
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

// Any two numbers may be an edit or drift, so these finders only ask, and only with more evidence than one pair.

// steps are what services round to, the finest first.
var steps = []float64{0.001, 0.01, 0.1, 1, 60, 64, 128, 256, 1024}

func findRounding(p *place, open []*difference) *cure {
	if p.isNamed("port", "ports", "id") {
		return nil
	}
	open = filter(open, func(d *difference) bool { return d.change == respelled && d.want.kind == numberKind })
	var best *cure
	for _, step := range steps {
		for _, direction := range []normalize.Rounding{normalize.RoundUp, normalize.RoundDown, normalize.RoundNearest} {
			c := ruleCure(normalize.Rounded{Step: step, Direction: direction}, open, "an edit within one step is no change")
			if best == nil || len(c.ends) > len(best.ends) {
				best = c
			}
		}
	}
	inputs := distinct(best.ends, func(d *difference) string { return d.want.text })
	if len(inputs) < 2 && !slices.ContainsFunc(best.ends, (*difference).isAnswer) {
		return nil
	}
	return best.asking("Does the service round to this step?")
}

func findMinimum(p *place, open []*difference) *cure {
	if p.Shape != Scalar || !p.isNamed("size", "storage", "capacity", "disk") {
		return nil
	}
	c := ruleCure(normalize.AtLeast{}, filter(open, (*difference).isAnswer), "a rise made outside Terraform goes unseen")
	c.needsKey = true
	return c.asking("Does the service raise this by itself?")
}
