package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// storing stands for a server: it stores a change of "label" alone, and notes in sent the size of each other update.
func storing(sent *[]string) fake {
	f := withAttributes(attributes{"label": schema.StringAttribute{Optional: true}, "size": schema.StringAttribute{Optional: true}})
	f.update = func(ctx context.Context, req resource.UpdateRequest, _ *resource.UpdateResponse) {
		var before, after *string
		req.State.GetAttribute(ctx, root("size"), &before)
		req.Plan.GetAttribute(ctx, root("size"), &after)
		switch {
		case assert.ObjectsAreEqual(before, after):
			probe.Note(ctx, probe.StoredOnly, func() string { return "label" })
		case after == nil:
			*sent = append(*sent, "none")
		default:
			*sent = append(*sent, *after)
		}
	}
	return f
}

func TestSameAcceptsAnUpdateThatIsOnlyStored(t *testing.T) {
	var sent []string
	h := plantest.New(t, storing(&sent).target())
	h.Check(plantest.Promise{
		Config:   values{"name": "a", "label": "x"},
		ImportID: func(values) string { return "a" }, // The import lacks the label, which is stored too.
		Same:     []values{{"label": "X"}},
		InPlace:  []values{{"size": "large"}},
	})
	assert.Equal(t, []string{"large", "none"}, sent, "only the edit in InPlace, and the way back, reach the provider")
	assert.Equal(t, "x", h.State().Values["label"])
}

func TestSameRefusesAnUpdateThatReachesTheProviderAndUndoesIt(t *testing.T) {
	var sent []string
	h := plantest.New(nil, storing(&sent).target())
	result := h.Check(plantest.Promise{Config: named, Same: []values{{"size": "large"}}})
	assert.Equal(t, []string{"Same[0] plans a change after apply"}, summaries(result))
	assert.Equal(t, []string{"large", "none"}, sent)
	assert.Nil(t, h.State().Values["size"])
}

func TestSameRefusesAStoredUpdateThatComesBack(t *testing.T) {
	f := storing(new([]string))
	f.read = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.State.SetAttribute(ctx, root("label"), "x")
	}
	result := plantest.New(nil, f.target()).Check(plantest.Promise{Config: values{"name": "a", "label": "x"}, Same: []values{{"label": "X"}}})
	assert.Equal(t, []string{"Same[0] plans a change after apply"}, summaries(result))
}
