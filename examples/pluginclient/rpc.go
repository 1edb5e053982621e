package pluginclient

import (
	"context"
	"errors"
	"io"
	"iter"
	"reflect"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// method is one call of the protocol. terraform-plugin-go keeps its generated messages
// internal, but registers them with protobuf, and so they can be had by name.
type method struct {
	path            string
	request, answer protoreflect.MessageType
}

func (p protocol) findMethod(name string) (method, error) {
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(p.service + "." + name))
	if err != nil {
		return method{}, err
	}
	descriptor := found.(protoreflect.MethodDescriptor)
	request, requestErr := protoregistry.GlobalTypes.FindMessageByName(descriptor.Input().FullName())
	answer, answerErr := protoregistry.GlobalTypes.FindMessageByName(descriptor.Output().FullName())
	return method{"/" + p.service + "/" + name, request, answer}, errors.Join(requestErr, answerErr)
}

func prepare[Request any](p protocol, name string, request *Request) (method, proto.Message, error) {
	m, err := p.findMethod(name)
	if err != nil {
		return m, nil, err
	}
	message := m.request.New().Interface()
	return m, message, new(converter).convert(reflect.ValueOf(message).Elem(), reflect.ValueOf(request))
}

func decode[Answer any](p protocol, message proto.Message) (*Answer, error) {
	answer := new(Answer)
	return answer, (&converter{events: p.events}).convert(reflect.ValueOf(answer).Elem(), reflect.ValueOf(message))
}

func call[Response, Request any](ctx context.Context, c client, name string, request *Request) (*Response, error) {
	m, message, err := prepare(c.protocol, name, request)
	if err != nil {
		return nil, err
	}
	// On Ctrl-C the server forwards StopProvider and cancels ctx. An apply that the
	// provider then cuts short still answers with what it made, and that must reach state.
	answer := m.answer.New().Interface()
	if err := c.connection.Invoke(context.WithoutCancel(ctx), m.path, message, answer); err != nil {
		return nil, err
	}
	return decode[Response](c.protocol, answer)
}

// stream ends with the event that failed returns if the call breaks off.
func stream[Event, Request any](ctx context.Context, c client, name string, request *Request, failed func(error) Event) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		if err := receive(ctx, c, name, request, yield); err != nil && !errors.Is(err, io.EOF) {
			yield(failed(err))
		}
	}
}

func receive[Event, Request any](ctx context.Context, c client, name string, request *Request, yield func(Event) bool) error {
	m, message, err := prepare(c.protocol, name, request)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events, err := c.connection.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, m.path)
	if err != nil {
		return err
	}
	if err := events.SendMsg(message); err != nil {
		return err
	}
	for {
		answer := m.answer.New().Interface()
		if err := events.RecvMsg(answer); err != nil {
			return err
		}
		event, err := decode[Event](c.protocol, answer)
		if err != nil || !yield(*event) {
			return err
		}
	}
}
