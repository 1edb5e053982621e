package advice

import (
	"slices"
	"sync"
)

// plan is the evidence that goes beyond one resource type.
type plan struct {
	secrets *secrets
	// account is the AWS account that most resources are in, or "".
	account string
	// mentioning returns the instances that have a top-level string, by that string.
	mentioning func() map[string][]*Instance
}

func newPlan(instances []*Instance, holders []Holder) *plan {
	p := &plan{secrets: newSecrets()}
	for _, holder := range holders {
		p.secrets.collect(holder.Schema, holder.Value, false)
	}
	for _, instance := range instances {
		for _, value := range []*Value{instance.Want, instance.Have, instance.Stored} {
			if value != nil {
				p.secrets.collect(instance.Schema, value, false)
			}
		}
	}
	p.account, _ = commonest(instances, func(i *Instance) string { return p.arnOf(i).account })
	p.mentioning = sync.OnceValue(func() map[string][]*Instance {
		byText := map[string][]*Instance{}
		for _, instance := range instances {
			for field := range instance.Have.parts() {
				if field.kind == stringKind && field.text != "" {
					byText[field.text] = append(byText[field.text], instance)
				}
			}
		}
		return byText
	})
	return p
}

// mostLinks bounds the search for a resource that links two others.
const mostLinks = 100

// links reports whether a resource of another type names both owner and element, as a membership does.
func (p *plan) links(owner *Instance, element *Value) bool {
	mentions := func(name, other *Value) bool {
		candidates := p.mentioning()[name.text]
		return slices.ContainsFunc(candidates[:min(len(candidates), mostLinks)], func(link *Instance) bool {
			return link.Type != owner.Type && !link.Have.all(func(field *Value) bool { return !field.equals(other) })
		})
	}
	return element.kind == stringKind && slices.ContainsFunc([]string{"id", "name"}, func(attribute string) bool {
		name := owner.Have.field(attribute)
		return !name.isEmpty() && !name.equals(element) && (mentions(name, element) || mentions(element, name))
	})
}
