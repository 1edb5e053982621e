//go:build aws

package awsfixes_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// fiftyResources holds only types that the table lists. Its load balancers have no
// security_groups, so every wrapped plan looks their default up.
const fiftyResources = `
resource "aws_elb" "all" {
  count   = 5
  name    = "%[1]s-${count.index}"
  subnets = [%[2]q]
  listener {
    lb_port           = 80
    lb_protocol       = "http"
    instance_port     = 80
    instance_protocol = "http"
  }
}

resource "aws_load_balancer_policy" "all" {
  count              = 5
  load_balancer_name = aws_elb.all[count.index].name
  policy_name        = "tls"
  policy_type_name   = "SSLNegotiationPolicyType"
  policy_attribute {
    name  = "Reference-Security-Policy"
    value = "ELBSecurityPolicy-TLS-1-2-2017-01"
  }
}

resource "aws_elasticache_replication_group" "all" {
  count                      = 5
  replication_group_id       = "%[1]s-${count.index}"
  description                = "sessions"
  node_type                  = "cache.t3.micro"
  engine_version             = "6.2"
  transit_encryption_enabled = true
}

resource "aws_cloudformation_stack" "all" {
  count         = 5
  name          = "%[1]s-${count.index}"
  template_body = jsonencode({ Parameters = { Size = { Type = "String" } }, Resources = {} })
  parameters    = { Size = "small" }
}

resource "aws_security_group_rule" "all" {
  count                    = 15
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 1000 + count.index
  to_port                  = 1000 + count.index
  security_group_id        = %[3]q
  source_security_group_id = %[4]q
}

resource "aws_vpc_security_group_ingress_rule" "all" {
  count                        = 15
  ip_protocol                  = "tcp"
  from_port                    = 2000 + count.index
  to_port                      = 2000 + count.index
  security_group_id            = %[4]q
  referenced_security_group_id = %[3]q
}
`

// BenchmarkPlan times terraform plan on upstream alone and through the command, in
// turns, so that a machine's changing load weighs on both. The command's time includes
// a second process and a second encoding of every call, which a fork does not have.
func BenchmarkPlan(b *testing.B) {
	cli, err := runner.CLI(filepath.SplitList(cmp.Or(os.Getenv(runner.Variable), "terraform"))[0])
	require.NoError(b, err)
	network := newNetwork(b)
	f := upstream.NewFolder(b, cli.Path())
	f.Write("main.tf", fmt.Sprintf(fiftyResources, newName(), network.subnet, network.newGroup(b), network.newGroup(b)))
	f.Wrap()
	require.Contains(b, f.Run("apply", "-auto-approve"), "50 added")

	type seconds struct{ wall, cpu float64 }
	plan := func(use func(), total *seconds) {
		use()
		start := time.Now()
		require.Contains(b, f.Run("plan"), "No changes.")
		total.wall += time.Since(start).Seconds()
		total.cpu += f.LastCPU.Seconds()
	}
	var unwrapped, wrapped seconds
	for b.Loop() {
		plan(f.Unwrap, &unwrapped)
		plan(f.Wrap, &wrapped)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(unwrapped.wall/float64(b.N), "s/unwrapped")
	b.ReportMetric(wrapped.wall/float64(b.N), "s/wrapped")
	b.ReportMetric(100*(wrapped.wall/unwrapped.wall-1), "%slower")
	b.ReportMetric(100*(wrapped.cpu/unwrapped.cpu-1), "%more-CPU")
}
