package adopting

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// This file is what the provider gains, for its main and its tests alike.

func Server(p *schema.Provider) tfprotov5.ProviderServer {
	return settleserver.Wrap5(p.GRPCProvider(), fixes(p))
}

func MuxServer(ctx context.Context, p *schema.Provider, framework provider.Provider) (tfprotov5.ProviderServer, error) {
	mux, err := tf5muxserver.NewMuxServer(ctx, p.GRPCProvider, settleserver.NewProtocol5(framework))
	if err != nil {
		return nil, err
	}
	return settleserver.Wrap5(mux.ProviderServer(), fixes(p)), nil
}

func fixes(p *schema.Provider) settleserver.Resources {
	return settleserver.Resources{"acme_topic": {
		"name":  {planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})},
		"queue": {nameOrARN(func() *Client { return p.Meta().(*Client) })},
	}}
}

func nameOrARN(client func() *Client) planmodifiers.Modifier {
	return planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		if !s.ProviderIsKnown() {
			return nil, nil
		}
		account, err := client().Account(ctx)
		if err != nil {
			return nil, err
		}
		return planmodifiers.UseStateIfSatisfied(normalize.NameOrARN{Account: account, Region: "us-east-1", Kind: "sqs"}), nil
	})
}
