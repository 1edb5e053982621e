package cloud

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"strings"
)

// Listener is one port of an [Endpoint].
type Listener struct {
	Name   string
	Port   int64
	Source string // A network. Answered in its shortest form, in lower case.

	ID string // Only in answers.
}

// Logging says how much an [Endpoint] logs.
type Logging struct{ Level string }

// Endpoint is a service made up for the tutorial, with habits that are common in AWS.
type Endpoint struct {
	Name      string     // Answered in lower case.
	Policy    string     // Answered without layout, and with sorted keys.
	Listeners []Listener // Answered sorted by name.
	Logging   *Logging   // Always answered, with the level "OFF" if none was sent.
	Tags      map[string]string

	// Only in answers.
	ARN       string
	UpdatedAt string
}

var endpoints table[Endpoint] = func(h *Holdings) map[string]Endpoint { return h.Endpoints }

// CreateEndpoint creates an endpoint and returns it as a read would.
func (c *Client) CreateEndpoint(ctx context.Context, in Endpoint) (out Endpoint, err error) {
	if err := ctx.Err(); err != nil {
		return out, err
	}
	out.Name = strings.ToLower(in.Name)
	out.ARN = "arn:aws:example:" + Region + ":" + Account + ":endpoint/" + out.Name
	err = endpoints.create(c, "CreateEndpoint", out.Name, func(*Holdings) (Endpoint, error) {
		err := out.take(in)
		return out, err
	})
	return out, err
}

// DescribeEndpoint reads an endpoint.
func (c *Client) DescribeEndpoint(ctx context.Context, name string) (Endpoint, error) {
	if err := ctx.Err(); err != nil {
		return Endpoint{}, err
	}
	return endpoints.get(c, strings.ToLower(name))
}

// UpdateEndpoint replaces all of an endpoint's settings and returns it as a read would.
func (c *Client) UpdateEndpoint(ctx context.Context, in Endpoint) (out Endpoint, err error) {
	if err := ctx.Err(); err != nil {
		return out, err
	}
	err = endpoints.update(c, "UpdateEndpoint", strings.ToLower(in.Name), func(held *Endpoint) error {
		err := held.take(in)
		out = *held
		return err
	})
	return out, err
}

// DeleteEndpoint deletes an endpoint.
func (c *Client) DeleteEndpoint(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return endpoints.remove(c, "DeleteEndpoint", strings.ToLower(name))
}

func (e *Endpoint) take(in Endpoint) error {
	var policy map[string]any
	if err := json.Unmarshal([]byte(in.Policy), &policy); err != nil {
		return invalid("the policy is not a JSON object")
	}
	compact, _ := json.Marshal(policy) // It was JSON.
	e.Policy = string(compact)

	e.Listeners = slices.Clone(in.Listeners)
	for i, listener := range e.Listeners {
		source, err := netip.ParsePrefix(listener.Source)
		if err != nil {
			return invalid("%q is not a network", listener.Source)
		}
		e.Listeners[i].Source, e.Listeners[i].ID = source.String(), "lsn-"+listener.Name
	}
	slices.SortFunc(e.Listeners, func(a, b Listener) int { return cmp.Compare(a.Name, b.Name) })

	e.Logging = &Logging{Level: "OFF"}
	if in.Logging != nil && in.Logging.Level != "" {
		e.Logging = in.Logging
	}
	e.Tags, e.UpdatedAt = maps.Clone(in.Tags), now()
	return nil
}
