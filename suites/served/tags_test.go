package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func defaultTags(tags values) values { return values{"default_tags": list{values{"tags": tags}}} }

// tagged has a service with one set of tags, which the resource sends and stores as tags_all.
var tagged = resource{
	schema:   fields{"tags": {Kind: served.Map}, "tags_all": {Kind: served.Map, Computed: true}, "note": text},
	declared: table{"tags_all": {planmodifiers.MergeDefaults("tags", "default_tags[0].tags")}},
	provider: defaultTags(values{"env": "prod", "team": "ops"}),
	answer:   omits("tags"),
}

func TestDefaultTags(t *testing.T) {
	tagged.story(t, func(t *testing.T, s scene) {
		config := values{"tags": values{"team": "web"}}
		s.Apply(config)
		assert.Equal(t, values{"env": "prod", "team": "web"}, s.Held["tags_all"])
		s.Import("thing")
		s.quiet("after an import", config)
		s.configure(defaultTags(values{"env": "test"}))
		s.applies(plantest.Update, "only a default changes", config)
		assert.Equal(t, values{"env": "test", "team": "web"}, s.Held["tags_all"])
	})
}

func TestDefaultTagsAreNeverLost(t *testing.T) {
	for why, c := range map[string]struct{ provider, tags, want any }{
		"a tag is removed, and its default returns": {tagged.provider, nil, values{"env": "prod", "team": "ops"}},
		"a tag repeats its default":                 {tagged.provider, values{"env": "prod"}, values{"env": "prod", "team": "ops"}},
		"a tag is unknown":                          {tagged.provider, values{"team": unknown("db")}, values{"env": "prod", "team": "db"}},
		"all tags are unknown":                      {tagged.provider, unknown(values{"app": "db"}), values{"env": "prod", "team": "ops", "app": "db"}},
		"the defaults are removed":                  {values{}, values{"team": "web"}, values{"team": "web"}},
		"a tag becomes a default":                   {defaultTags(values{"team": "web"}), nil, values{"team": "web"}},
	} {
		t.Run(why, func(t *testing.T) {
			tagged.quickly(t, func(t *testing.T, s scene) {
				s.Apply(values{"tags": values{"team": "web"}})
				s.configure(c.provider.(values))
				applied := s.Apply(values{"tags": c.tags})
				assert.Equal(t, c.want, s.Held["tags_all"])
				assert.Equal(t, c.want, applied.State.Values["tags_all"])
				s.quiet("applied", values{"tags": applied.State.Values["tags"]})
			})
		})
	}
}

func TestTheLastTagIsRemoved(t *testing.T) {
	tagged.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"team": "web"}})
		s.configure(nil)
		s.applies(plantest.Update, "no tags at all", values{})
		assert.Empty(t, s.Held["tags_all"])
		s.quiet("applied", values{})
	})
}

func TestDriftInTags(t *testing.T) {
	for why, held := range map[string]values{
		"a default is changed": {"env": "test", "team": "web"},
		"a default is removed": {"team": "web"},
		"a tag is changed":     {"env": "prod", "team": "ops"},
		"a tag is added":       {"env": "prod", "team": "web", "extra": "1"},
	} {
		t.Run(why, func(t *testing.T) {
			tagged.quickly(t, func(t *testing.T, s scene) {
				config := values{"tags": values{"team": "web"}}
				s.Apply(config)
				s.Held["tags_all"] = held
				s.applies(plantest.Update, why, config)
				assert.Equal(t, values{"env": "prod", "team": "web"}, s.Held["tags_all"])
				s.quiet("undone", config)
			})
		})
	}
}

func TestIgnoredTagsSurviveAnUpdate(t *testing.T) {
	tagged.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"team": "web"}})
		s.Held["tags_all"].(values)["extra"] = "1"
		s.Apply(values{"tags": values{"team": "web"}, "note": "edited"}, plantest.IgnoreChanges("tags"))
		assert.Equal(t, values{"env": "prod", "team": "web", "extra": "1"}, s.Held["tags_all"])
	})
}

func TestDefaultTagsReachAReplacement(t *testing.T) {
	r := tagged
	r.schema = fields{"tags": r.schema["tags"], "tags_all": r.schema["tags_all"], "zone": replacing}
	r.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"team": "web"}, "zone": "a"})
		s.applies(plantest.Replace, "another zone", values{"tags": values{"team": "web"}, "zone": "b"})
		assert.Equal(t, values{"env": "prod", "team": "web"}, s.Held["tags_all"])
	})
}

func TestOthersTagsAreDeclaredOnTheMergedMap(t *testing.T) {
	misplaced := tagged
	misplaced.declared = table{"tags": {planmodifiers.ManagedKeysOnly()}, "tags_all": tagged.declared["tags_all"]}
	misplaced.quickly(t, func(t *testing.T, s scene) {
		assert.ErrorContains(t, s.Try().Plan(values{}).Err(), "put ManagedKeysOnly or IgnoreAnswer there")
	})
}

func TestATagThatLooksLikeAPlaceholderIsSent(t *testing.T) {
	r := tagged
	r.declared = table{"tags_all": {tagged.declared["tags_all"][0], planmodifiers.ManagedKeysOnly()}}
	r.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"rating": "****"}})
		s.Apply(values{"tags": values{"rating": "****", "team": "web"}})
		assert.Subset(t, s.Held["tags_all"], values{"rating": "****", "team": "web"})
	})
}
