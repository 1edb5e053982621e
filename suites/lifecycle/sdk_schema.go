package lifecycle

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

var sdkTypes = map[Feature]schema.ValueType{
	text: schema.TypeString, number: schema.TypeFloat, boolean: schema.TypeBool, textMap: schema.TypeMap,
	textList: schema.TypeList, list: schema.TypeList, textSet: schema.TypeSet, set: schema.TypeSet,
}

func (w Way) sdkChildren(parent *attribute) map[string]*schema.Schema {
	children := map[string]*schema.Schema{}
	for _, a := range parent.children {
		children[a.name] = w.sdkAttribute(a)
	}
	return children
}

func (w Way) sdkAttribute(a *attribute) *schema.Schema {
	built := &schema.Schema{
		Type:      sdkTypes[a.kind],
		Required:  a.is(required),
		Optional:  !a.is(required, computed),
		Computed:  a.is(computed, optionalComputed),
		WriteOnly: a.is(writeOnly),
		Sensitive: a.is(sensitive, writeOnly) || a.masked(),
		ForceNew:  a.is(replace),
	}
	switch {
	case a.nested():
		built.Elem = &schema.Resource{Schema: w.sdkChildren(a)}
	case a.is(textList, textSet, textMap):
		// ForceNew on a list sees only its length.
		built.Elem = &schema.Schema{Type: schema.TypeString, ForceNew: a.is(replace) && a.is(textList)}
	case a.is(defaulted):
		built.Default = fallback
	}
	if a.is(atMostOne) {
		built.MaxItems = 1
	}
	if a.is(suppressed) {
		built.DiffSuppressFunc = hideRealEdits(a)
	}
	if w.sdkCalls() && a.is(caseRule) {
		built.DiffSuppressFunc = sdkv2.Suppress[*schema.ResourceData](normalize.CaseInsensitive{})
		if a.is(textList, textSet) {
			built.DiffSuppressFunc = sdkv2.Suppress[*schema.ResourceData](anyOrderAnyCase{})
		}
	}
	return built
}

// hideRealEdits returns a suppressor that hides too much: the removal of the only block, or
// an edit of a string to one that sorts before it, which includes its removal.
func hideRealEdits(a *attribute) schema.SchemaDiffSuppressFunc {
	return func(_, prior, planned string, _ *schema.ResourceData) bool {
		if a.nested() {
			return prior == "1" && planned == "0"
		}
		return planned < prior
	}
}
