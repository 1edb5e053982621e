package main

import (
	"path/filepath"
	"testing"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type values = plantest.Values

func target(cloudFile string, defaultTags values) plantest.Target {
	return plantest.Target{
		Server:         settleserver.NewProtocol6(newProvider())(),
		TypeName:       "tutorial_endpoint",
		ProviderConfig: values{"cloud_file": cloudFile, "default_tags": []values{{"tags": defaultTags}}},
	}
}

var (
	web   = values{"name": "web", "port": 443, "source": "2001:DB8:0::/48"}
	admin = values{"name": "admin", "port": 8443, "source": "10.0.0.0/8"}

	shop = values{
		"name":     "Shop",
		"policy":   `{"Statement": [{"Effect": "Allow", "Action": ["shop:Get"], "Resource": "*"}]}`,
		"tags":     values{"team": "web"},
		"listener": []values{web, admin},
		"timeouts": values{"create": "20m"},
	}
)

func TestEndpoint(t *testing.T) {
	h := plantest.New(t, target(filepath.Join(t.TempDir(), "cloud.json"), values{"env": "prod"}))
	h.Check(plantest.Promise{
		Config:       shop,
		ImportID:     func(values) string { return "shop" },
		ImportIgnore: []string{"timeouts"},
		Same: []values{
			{"name": "SHOP"},
			{"policy": `{"Statement": {"Resource": "*", "Effect": "Allow", "Action": "shop:Get"}}`},
			{"listener": []values{plantest.With(web, values{"source": "2001:db8::/48"}), admin}},
		},
		Different: []values{
			{"name": "shop2"},
			{"policy": `{"Statement": {"Resource": "*", "Effect": "Allow", "Action": "shop:*"}}`},
			{"listener": []values{web}},
			{"logging": values{"level": "ERROR"}},
			{"tags": nil},
		},
	})
}
