package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func file(t testing.TB, content string) string {
	name := filepath.Join(t.TempDir(), "file.json")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

func jsonFile(t testing.TB, content object) string {
	text, err := json.Marshal(content)
	require.NoError(t, err)
	return file(t, string(text))
}

func command(args ...string) (exitCode int, stdout, stderr string) {
	var out, errs strings.Builder
	return run(args, &out, &errs), out.String(), errs.String()
}

// suggestion returns the output for plans. schemas may be nil.
func suggestion(t testing.TB, schemas object, plans ...object) string {
	args := []string{"suggest"}
	if schemas != nil {
		args = append(args, "-schema", jsonFile(t, schemas))
	}
	for _, plan := range plans {
		args = append(args, jsonFile(t, plan))
	}
	exitCode, stdout, stderr := command(args...)
	require.Zero(t, exitCode, stderr)
	return stdout
}

const smallPlan = `{
  "format_version": "1.2",
  "resource_changes": [{
    "address": "test_thing.café", "mode": "managed", "type": "test_thing", "provider_name": "test",
    "change": {"actions": ["update"], "before": {"ttl": "1h30m0s"}, "after": {"ttl": "90m"}}
  }]
}
`

func TestAFileThatPowerShellSaved(t *testing.T) {
	_, clean, _ := command("suggest", file(t, smallPlan))
	require.Contains(t, clean, "test_thing.café")
	require.Contains(t, clean, `"ttl": {planmodifiers.UseStateIfSatisfied(normalize.Duration{})},`)
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":    unicode.UTF8BOM,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		text, err := saved.NewEncoder().String(strings.ReplaceAll(smallPlan, "\n", "\r\n"))
		require.NoError(t, err)
		_, stdout, stderr := command("suggest", file(t, text))
		assert.Equal(t, clean, stdout, "%s: %s", name, stderr)
	}
}

func TestAnotherFileGetsTheRightCommand(t *testing.T) {
	for content, message := range map[string]string{
		"PK\x03\x04\x14\x00\xff hunter2":                                       "is a binary plan",
		`{"version": 4, "serial": 1, "lineage": "hunter2"}`:                    "is a state",
		`{"format_version": "1.0", "values": {"outputs": {"a": "hunter2"}}}`:   "is a state",
		`{"@level": "info", "@message": "hunter2"}` + "\n" + `{"@level": "x"}`: `is the stream of "plan -json"`,
		`{"format_version": "1.0", "provider_schemas": {}}`:                    "holds schemas",
		"\nTerraform will perform the following actions: hunter2":              "is not JSON from line 2 on",
		smallPlan[:100]:       "is not JSON from line 4 on",
		smallPlan + smallPlan: "is not JSON from line 8 on",
		"\r\n":                "is empty",
		`{"format_version": "hunter2", "resource_changes": []}`:   "is not in a format",
		`{"format_version": "1.2", "resource_changes": 20240613}`: "is not in a format",
		`{"format_version": "1.0"}`:                               "holds nothing",
		`null`:                                                    "is not in a format",
	} {
		exitCode, stdout, stderr := command("suggest", file(t, content))
		assert.Equal(t, exitFailure, exitCode)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, message)
		assert.Contains(t, stderr, `"terraform show -json `)
		assert.NotRegexp(t, "hunter2|20240613", stderr)
	}
	_, _, stderr := command("suggest", "-schema", file(t, smallPlan), file(t, smallPlan))
	assert.Contains(t, stderr, `is a plan. Run "terraform providers schema -json`)
}

func TestDeepNestingIsRefused(t *testing.T) {
	nested := func(open, shut string, depth int) string {
		return file(t, strings.Replace(smallPlan, `"90m"`, open+strings.Repeat("[", depth)+strings.Repeat("]", depth)+shut, 1))
	}
	exitCode, _, stderr := command("suggest", nested("", "", deepest))
	assert.Equal(t, exitFailure, exitCode)
	assert.Contains(t, stderr, "is nested more than 256 levels deep")
	for _, name := range []string{nested("", "", deepest-5), nested(`"\"`, `"`, 20_000)} {
		exitCode, _, stderr = command("suggest", name)
		assert.Zero(t, exitCode, stderr)
	}
}

func TestASchemaOfAnotherReleaseHidesNoDifference(t *testing.T) {
	attributes := object{"name": object{"type": "string", "optional": true}}
	block := object{"block_types": object{"rule": object{"nesting_mode": "list", "block": object{"attributes": attributes}}}}
	schemas := object{"format_version": "1.0", "provider_schemas": object{provider: object{"resource_schemas": object{"test_thing": object{"block": block}}}}}

	exitCode, _, stderr := command("suggest", "-schema", jsonFile(t, schemas), jsonFile(t, planOf(t, edited(`{"ttl": "1m0s"}`, `{"ttl": "1m"}`))))
	assert.Equal(t, exitFailure, exitCode)
	assert.Contains(t, stderr, `test_thing has attributes in the plan that its schema lacks. Run "terraform providers schema`)

	nested := edited(`{"rule": [{"name": "a", "ttl": "1m0s"}]}`, `{"rule": [{"name": "a", "ttl": "1m"}]}`)
	assert.Equal(t, []string{"real rule"}, summary(suggestion(t, schemas, planOf(t, nested))))
}

func TestUsage(t *testing.T) {
	for _, args := range [][]string{nil, {"suggest"}, {"plan.json"}, {"suggest", "-scheme", "a", "b"}, {"suggest", "-schema"}} {
		exitCode, _, stderr := command(args...)
		assert.Equal(t, exitUsage, exitCode, args)
		assert.Contains(t, stderr, usage)
	}
	for _, args := range [][]string{{"help"}, {"-h"}, {"suggest", "--help"}} {
		exitCode, stdout, _ := command(args...)
		assert.Zero(t, exitCode, args)
		assert.Equal(t, usage, stdout)
	}
	exitCode, _, stderr := command("suggest", file(t, smallPlan), "-schema", "missing.json")
	assert.Equal(t, exitFailure, exitCode)
	assert.Contains(t, stderr, "missing.json")
}
