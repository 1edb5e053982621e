package adopting

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestAcceptanceOnSDKv2(t *testing.T) {
	underEachCLI(t, func(t *testing.T) {
		testAccProvider := sdkProvider(new(sync.Map))
		resource.UnitTest(t, resource.TestCase{
			//nolint:unparam // The factory's type has the error.
			ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
				"acme": func() (tfprotov5.ProviderServer, error) { return Server(testAccProvider), nil },
			},
			Steps: story(topic),
			CheckDestroy: func(*terraform.State) error {
				if _, exists := testAccProvider.Meta().(*Client).read("web"); exists {
					return errors.New("the topic is still there")
				}
				return nil
			},
		})
		resource.UnitTest(t, resource.TestCase{
			Providers: map[string]*schema.Provider{"acme": testAccProvider},
			Steps:     []resource.TestStep{failing(story(topic)[0], perpetualDiff)},
		})
	})
}

func TestAcceptanceOnTheFramework(t *testing.T) {
	underEachCLI(t, func(t *testing.T) {
		framework := &frameworkProvider{objects: new(sync.Map)}
		resource.UnitTest(t, resource.TestCase{
			ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
				"acme": settleserver.NewProtocol6WithError(framework),
			},
			Steps: story(bucketType),
		})
		resource.UnitTest(t, resource.TestCase{
			ProtoV6ProviderFactories: factories6{"acme": providerserver.NewProtocol6WithError(framework)},
			Steps:                    []resource.TestStep{failing(story(bucketType)[0], needsTheServer)},
		})
	})
}

func TestAcceptanceOnAMux(t *testing.T) {
	underEachCLI(t, func(t *testing.T) {
		ctx, objects := context.Background(), new(sync.Map)
		testAccProvider, framework := sdkProvider(objects), &frameworkProvider{objects: objects}
		both := resource.TestStep{Config: configured + block(topic, "Web", "jobs") + block(bucketType, "Logs", "jobs")}
		edited := resource.TestStep{Config: configured + block(topic, "Web", otherQueue) + block(bucketType, "Logs", "jobs"), PlanOnly: true}
		resource.UnitTest(t, resource.TestCase{
			ProtoV5ProviderFactories: factories5{
				"acme": func() (tfprotov5.ProviderServer, error) { return MuxServer(ctx, testAccProvider, framework) },
			},
			Steps: []resource.TestStep{both, failing(edited, perpetualDiff)},
		})
		resource.UnitTest(t, resource.TestCase{
			ProtoV5ProviderFactories: factories5{"acme": func() (tfprotov5.ProviderServer, error) {
				return tf5muxserver.NewMuxServer(ctx, testAccProvider.GRPCProvider, settleserver.NewProtocol5(framework))
			}},
			Steps: []resource.TestStep{failing(both, perpetualDiff)},
		})
	})
}
