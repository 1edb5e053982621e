package pluginclient

import (
	"context"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// serveVariable makes the test binary serve streamer in place of running tests.
const serveVariable = "PLUGINCLIENT_TEST_SERVE"

func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) == "" {
		os.Exit(m.Run())
	}
	_ = tf5server.Serve("example.com/test/test", func() tfprotov5.ProviderServer { return streamer{} })
}

// streamer answers the two streaming calls, and an apply.
type streamer struct{ *Provider5 }

var (
	value       = &tfprotov5.DynamicValue{MsgPack: []byte("value")}
	diagnostics = []*tfprotov5.Diagnostic{{
		Severity: tfprotov5.DiagnosticSeverityWarning, Summary: "summary",
		Attribute: tftypes.NewAttributePath().WithAttributeName("rule").WithElementKeyInt(0).WithElementKeyString("key"),
	}}
	listRequest = &tfprotov5.ListResourceRequest{TypeName: "test", Config: value, IncludeResource: true, Limit: 2}
	listResults = []tfprotov5.ListResourceResult{
		{DisplayName: "first", Resource: value, Identity: &tfprotov5.ResourceIdentityData{IdentityData: value}},
		{Diagnostics: diagnostics},
	}
	events = []tfprotov5.InvokeActionEvent{
		{Type: tfprotov5.ProgressInvokeActionEventType{Message: "half way"}},
		{Type: tfprotov5.CompletedInvokeActionEventType{Diagnostics: diagnostics}},
	}
)

func (streamer) ListResource(_ context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	if !reflect.DeepEqual(req, listRequest) {
		return nil, fmt.Errorf("unexpected request %+v", req)
	}
	return &tfprotov5.ListResourceServerStream{Results: slices.Values(listResults)}, nil
}

func (streamer) InvokeAction(context.Context, *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	return &tfprotov5.InvokeActionServerStream{Events: slices.Values(events)}, nil
}

func (streamer) ApplyResourceChange(_ context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PlannedState}, nil
}

func TestProcess(t *testing.T) {
	command := exec.Command(os.Args[0])
	command.Env = []string{serveVariable + "=1"}
	provider, err := Start5(command)
	require.NoError(t, err)
	defer provider.Close()

	list := func(req *tfprotov5.ListResourceRequest) iter.Seq[tfprotov5.ListResourceResult] {
		stream, err := provider.ListResource(t.Context(), req)
		require.NoError(t, err)
		return stream.Results
	}
	assert.Equal(t, listResults, slices.Collect(list(listRequest)))

	refused := slices.Collect(list(&tfprotov5.ListResourceRequest{}))
	require.Len(t, refused, 1)
	assert.Contains(t, refused[0].Diagnostics[0].Detail, "unexpected request")

	action, err := provider.InvokeAction(t.Context(), &tfprotov5.InvokeActionRequest{})
	require.NoError(t, err)
	assert.Equal(t, events, slices.Collect(action.Events))

	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	apply := &tfprotov5.ApplyResourceChangeRequest{PlannedState: value}
	applied, err := provider.ApplyResourceChange(interrupted, apply)
	require.NoError(t, err, "an interrupted apply still answers")
	assert.Equal(t, apply.PlannedState, applied.NewState)

	provider.Close()
	assert.NotNil(t, command.ProcessState, "the process has ended")
}

func TestStartNamesAMissingBinary(t *testing.T) {
	_, err := Start5(exec.Command("/no/such/provider"))
	assert.ErrorContains(t, err, "starting the provider /no/such/provider")
}

// Each call of the protocol is given to terraform-plugin-go's server with every field
// set. That server hands it to a Provider, which must send the same message on, and
// the answer must come back the same too. So a new call or field fails this test.
func TestEveryCallAndFieldIsForwarded(t *testing.T) {
	t.Setenv("TF_LOG_SDK", "off")
	checkEveryCall(t, protocol5, func(c client) any { return tf5server.New("example.com/test/test", &Provider5{c}) })
	checkEveryCall(t, protocol6, func(c client) any { return tf6server.New("example.com/test/test", &Provider6{c}) })
}

var stateStoreCalls = []string{
	"ValidateStateStoreConfig", "ConfigureStateStore", "ReadStateBytes", "WriteStateBytes", "LockState", "UnlockState", "GetStates", "DeleteState",
}

func checkEveryCall(t *testing.T, p protocol, newServer func(client) any) {
	service, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(p.service))
	require.NoError(t, err)
	methods := service.(protoreflect.ServiceDescriptor).Methods()
	for i := range methods.Len() {
		name := string(methods.Get(i).Name())
		if slices.Contains(stateStoreCalls, name) {
			continue
		}
		if methods.Get(i).IsStreamingServer() {
			assert.Contains(t, []string{"ListResource", "InvokeAction"}, name, "see TestProcess")
			continue
		}
		t.Run(p.service+"."+name, func(t *testing.T) {
			m, err := p.findMethod(name)
			require.NoError(t, err)
			request := fullMessage(m.request.New(), 0)
			far := &farEnd{answer: fullMessage(m.answer.New(), 0)}
			server := reflect.ValueOf(newServer(client{protocol: p, connection: far}))

			returned := server.MethodByName(name).Call([]reflect.Value{reflect.ValueOf(t.Context()), reflect.ValueOf(request)})

			require.Nil(t, returned[1].Interface())
			assert.Equal(t, "/"+p.service+"/"+name, far.path)
			assert.Equal(t, fmt.Sprint(request), fmt.Sprint(far.request))
			assert.Equal(t, fmt.Sprint(far.answer), fmt.Sprint(returned[0].Interface()))
		})
	}
}

func TestProtocol5IsMadeFromProtocol6(t *testing.T) {
	for _, dir := range []string{".", "../internal/realtest"} {
		want, err := exec.Command("sed", "-E", "-f", "protocol5.sed", dir+"/protocol6.go").Output()
		require.NoError(t, err)
		got, err := os.ReadFile(dir + "/protocol5.go")
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), "run go generate in %s", dir)
	}
}

type farEnd struct {
	grpc.ClientConnInterface
	path            string
	request, answer proto.Message
}

func (f *farEnd) Invoke(_ context.Context, path string, request, answer any, _ ...grpc.CallOption) error {
	f.path, f.request = path, request.(proto.Message)
	proto.Merge(answer.(proto.Message), f.answer)
	return nil
}

// fullMessage sets every field, to values that differ from field to field. Of the
// members of a oneof it sets the last.
func fullMessage(message protoreflect.Message, depth int) proto.Message {
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		switch {
		case (field.Name() == "block_types" || field.Name() == "nested_type") && depth > 3: // They nest without end.
		case field.Name() == "source_identity_schema_version": // terraform-plugin-go's server gives it to no provider.
		case message.Descriptor().Name() == "Object" && strings.HasSuffix(string(field.Name()), "_items"): // Deprecated, and dropped there too.
		case field.Name() == "client_capabilities":
			fillCapabilities(message, field)
		case field.IsMap():
			entries := message.Mutable(field).Map()
			entries.Set(protoreflect.ValueOfString("key").MapKey(), fullValue(field.MapValue(), entries.NewValue(), depth))
		case field.IsList():
			list := message.Mutable(field).List()
			list.Append(fullValue(field, list.NewElement(), depth))
		default:
			message.Set(field, fullValue(field, message.NewField(field), depth))
		}
	}
	return message.Interface()
}

// fillCapabilities sets only the capability that means something to the call.
func fillCapabilities(request protoreflect.Message, field protoreflect.FieldDescriptor) {
	name := protoreflect.Name("deferral_allowed")
	if strings.HasPrefix(string(request.Descriptor().Parent().Name()), "ValidateResource") {
		name = "write_only_attributes_allowed"
	}
	request.Mutable(field).Message().Set(field.Message().Fields().ByName(name), protoreflect.ValueOfBool(true))
}

func fullValue(field protoreflect.FieldDescriptor, empty protoreflect.Value, depth int) protoreflect.Value {
	switch field.Kind() {
	case protoreflect.MessageKind:
		fullMessage(empty.Message(), depth+1)
		return empty
	case protoreflect.BytesKind:
		if field.Name() == "type" {
			return protoreflect.ValueOfBytes([]byte(`["list","string"]`))
		}
		return protoreflect.ValueOfBytes([]byte(field.Name()))
	case protoreflect.StringKind:
		return protoreflect.ValueOfString(string(field.Name()))
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(true)
	case protoreflect.EnumKind:
		return protoreflect.ValueOfEnum(1)
	case protoreflect.Int32Kind:
		return protoreflect.ValueOfInt32(int32(field.Number()))
	default:
		return protoreflect.ValueOfInt64(int64(field.Number()))
	}
}
