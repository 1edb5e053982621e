//go:build aws

package awsfixes_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

func TestCommandUnderDevOverrides(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		network := newNetwork(t)
		source := network.newGroup(t)
		f := upstream.NewFolder(t, e.Path())
		rule := func(owner string) string {
			return fmt.Sprintf(`
				resource "aws_security_group_rule" "https" {
					type                     = "ingress"
					protocol                 = "tcp"
					from_port                = 443
					to_port                  = 443
					security_group_id        = %q
					source_security_group_id = "%s%s"
				}
				data "aws_caller_identity" "current" {}
				output "account" { value = provider::aws::arn_parse(data.aws_caller_identity.current.arn).account_id }
			`, network.defaultGroup, owner, source)
		}
		f.Write("main.tf", rule(""))
		f.Unwrap()
		f.Run("apply", "-auto-approve")

		started := recordUpstreams(t)
		f.Binary = started.script
		f.Write("main.tf", rule(account+"/"))
		f.Wrap()
		assert.Contains(t, f.Run("plan"), "No changes.")
		started.assertEnded(t)

		f.Unwrap()
		assert.Contains(t, f.Run("plan"), "must be replaced")
	}, runner.NeedsCLI, runner.NeedsWriteOnly) // A CLI with write-only attributes also has provider functions.
}

func TestKillingTheCommandEndsUpstream(t *testing.T) {
	t.Parallel()
	started := recordUpstreams(t)
	command := newCommand(t, started.script)
	provider, err := pluginclient.Start5(command)
	require.NoError(t, err)
	defer provider.Close()
	require.NotEmpty(t, started.running(t))

	require.NoError(t, command.Process.Signal(syscall.SIGKILL))
	started.assertEnded(t)
}

func TestCommandNamesAWrongUpstream(t *testing.T) {
	t.Parallel()
	itself := newCommand(t, "").Path
	for binary, want := range map[string]string{"": "Set TFSETTLE_UPSTREAM", "/no/such/file": "no such file", itself: "Set TFSETTLE_UPSTREAM"} {
		var log bytes.Buffer
		command := newCommand(t, binary)
		command.Stderr = &log
		_, err := pluginclient.Start5(command)
		assert.Error(t, err)
		assert.Contains(t, log.String(), want)
	}
}

func newCommand(t *testing.T, binary string) *exec.Cmd {
	command := exec.Command(upstream.Command(t))
	command.Env = append(aws.environment(), pluginclient.UpstreamVariable+"="+binary)
	return command
}

// upstreams is a script that notes its process ID, and then becomes the upstream provider.
type upstreams struct{ script string }

func recordUpstreams(t *testing.T) upstreams {
	script := filepath.Join(t.TempDir(), "upstream")
	text := fmt.Sprintf("#!/bin/sh\necho $$ >> \"$0.ids\"\nexec %q\n", os.Getenv(pluginclient.UpstreamVariable))
	require.NoError(t, os.WriteFile(script, []byte(text), 0o700))
	return upstreams{script}
}

func (u upstreams) running(t require.TestingT) (running []string) {
	ids, err := os.ReadFile(u.script + ".ids")
	require.NoError(t, err)
	for id := range strings.FieldsSeq(string(ids)) {
		if _, err := os.Readlink("/proc/" + id + "/exe"); err == nil {
			running = append(running, id)
		}
	}
	return running
}

func (u upstreams) assertEnded(t *testing.T) {
	assert.EventuallyWithT(t, func(t *assert.CollectT) { assert.Empty(t, u.running(t)) }, time.Minute, 10*time.Millisecond)
}
