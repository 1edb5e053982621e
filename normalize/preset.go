package normalize

import "maps"

// Preset is for a map of settings in which one key names a predefined set, and
// which the service answers with every setting spelled out. The tables may be
// fetched at run time; the rule never changes them.
//
// Two maps are equal when every setting has the same effective value, and they do
// not name two different presets. It is no subset test. In want, entries beside the
// name override the preset. In an answer they are the complete list, so one
// that is missing has its default. An empty map equals only an empty map, since
// services choose for themselves when they are sent nothing.
//
// A name that Table lacks is consistent with any answer that echoes it, as long as
// want holds nothing else.
type Preset struct {
	// Key is the entry that names a preset.
	Key string
	// Table holds the settings of each preset, by its name.
	Table map[string]map[string]string
	// Defaults holds the value that the service reports for each setting that was not given.
	Defaults map[string]string
	// Off, unless empty, is the default of every setting that Defaults lacks, such as
	// one that the vendor adds later.
	Off string
}

// Satisfied implements [Rule].
func (p Preset) Satisfied(want, have map[string]string) bool {
	if maps.Equal(want, have) {
		return true
	}
	wanted, wantedIsKnown := p.read(want)
	held, heldIsKnown := p.read(have)
	// State holds either an answer or an earlier configuration, so both readings must agree.
	return wantedIsKnown && heldIsKnown && p.Consistent(want, have) && p.agree(wanted, held)
}

// Consistent implements [Rule].
func (p Preset) Consistent(want, have map[string]string) bool {
	if len(want) == 0 || len(have) == 0 || maps.Equal(want, have) {
		return maps.Equal(want, have)
	}
	wanted, wantedIsKnown := p.read(want)
	held, heldIsKnown := p.read(have)
	wantedName, wantsPreset := want[p.Key]
	heldName, holdsPreset := have[p.Key]
	echoed := wantsPreset && holdsPreset && wantedName == heldName
	switch {
	case !echoed && (wantsPreset && holdsPreset || !wantedIsKnown || !heldIsKnown):
		return false
	case !wantedIsKnown && len(want) == 1:
		return true
	case len(have) > 1:
		held.preset = nil
	}
	return p.agree(wanted, held)
}

// Explain implements [Explainer]. It names the first setting whose effective value differs.
func (p Preset) Explain(want, have map[string]string) string {
	if p.Satisfied(want, have) {
		return ""
	}
	wanted, held := p.Expand(want), p.Expand(have)
	if len(have) > 1 && !p.Consistent(want, have) { // an answer lists every setting itself
		held = Preset{Defaults: p.Defaults}.Expand(have)
	}
	if wanted[p.Key] == "" || held[p.Key] == "" {
		delete(wanted, p.Key)
		delete(held, p.Key)
	}
	return explainEntries(Exact{}, wanted, held)
}

// Expand returns a new map with what the service reports for want: the defaults,
// then the preset, then want's own entries. An empty map, or one that names a preset
// that Table lacks, is copied as it is.
func (p Preset) Expand(want map[string]string) map[string]string {
	wanted, known := p.read(want)
	if len(want) == 0 || !known {
		return maps.Clone(want)
	}
	expanded := make(map[string]string, len(p.Defaults)+1)
	maps.Copy(expanded, p.Defaults)
	maps.Copy(expanded, wanted.preset)
	maps.Copy(expanded, want)
	return expanded
}

// Collapse returns a new map with the shortest spelling of the answer have: the name
// alone if have is exactly that preset, and otherwise have without the entries that
// go without saying. It suits an import, and makes drift readable in a plan.
func (p Preset) Collapse(have map[string]string) map[string]string {
	var preset map[string]string
	name, named := have[p.Key]
	if named {
		if reference := (map[string]string{p.Key: name}); p.Satisfied(reference, have) {
			return reference
		}
		preset = p.Table[name]
	}
	collapsed := maps.Clone(have)
	maps.DeleteFunc(collapsed, func(key, value string) bool {
		_, overrides := preset[key]
		implied, ok := p.effective(settings{}, key)
		return key != p.Key && !overrides && ok && value == implied
	})
	if len(collapsed) == 0 || named && len(collapsed) == 1 {
		return maps.Clone(have) // nothing, or a name alone, would mean something else
	}
	return collapsed
}

type settings struct{ explicit, preset map[string]string }

// read reports false if entries name a preset that the table lacks.
func (p Preset) read(entries map[string]string) (s settings, known bool) {
	name, named := entries[p.Key]
	if !named {
		return settings{explicit: entries}, true
	}
	preset, known := p.Table[name]
	return settings{entries, preset}, known
}

func (p Preset) effective(s settings, key string) (value string, ok bool) {
	for _, layer := range [...]map[string]string{s.explicit, s.preset, p.Defaults} {
		if value, ok := layer[key]; ok {
			return value, true
		}
	}
	return p.Off, p.Off != ""
}

func (p Preset) agree(wanted, held settings) bool {
	for _, layer := range [...]map[string]string{wanted.explicit, wanted.preset, held.explicit, held.preset} {
		for key := range layer {
			wantedValue, isWanted := p.effective(wanted, key)
			heldValue, isHeld := p.effective(held, key)
			if key != p.Key && (wantedValue != heldValue || isWanted != isHeld) {
				return false
			}
		}
	}
	return true
}
