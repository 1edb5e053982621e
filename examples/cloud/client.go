// Package cloud stands in for the parts of AWS that the example resources manage.
// It rewrites, masks and refuses as AWS does, and decides that with no rule of
// tfsettle's, so that it is an independent check on them.
package cloud

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"
)

// The caller's account and region.
const (
	Account = "111122223333"
	Region  = "us-east-1"
)

// The kinds of refusal.
var (
	ErrNotFound    = errors.New("not found")
	ErrInvalid     = errors.New("invalid request")
	ErrNoUpdates   = errors.New("no updates are to be performed")
	ErrUnavailable = errors.New("the service is unavailable")
)

// Client calls the service. A second client on the same file plays the console.
type Client struct{ file string }

// Open returns a client of the service whose data is in file, which the first
// write creates. Processes may share the file if they take turns.
func Open(file string) *Client { return &Client{file} }

// Caller returns the account and region of the client's credentials.
func (*Client) Caller() (account, region string) { return Account, Region }

// Holdings is what the service really holds, secrets included.
type Holdings struct {
	ReplicationGroups map[string]HeldReplicationGroup
	LoadBalancers     map[string]LoadBalancer
	Policies          map[string]Policy // By "load balancer:policy".
	Rules             map[string]Rule
	Stacks            map[string]HeldStack
	StackSets         map[string]HeldStackSet
	Endpoints         map[string]Endpoint
	// Writes names each method that has changed something, oldest first.
	Writes []string
	// Failing names the method whose next call fails.
	Failing string
}

// Inspect looks behind the API.
func (c *Client) Inspect() (Holdings, error) {
	turn.Lock()
	defer turn.Unlock()
	return c.load()
}

// FailNext makes the next call of a method that writes, such as "UpdateStack",
// return [ErrUnavailable] and change nothing.
func (c *Client) FailNext(method string) error {
	return c.edit(func(h *Holdings) error {
		h.Failing = method
		return nil
	})
}

// turn serializes the calls of one process, since Terraform makes several at once.
var turn sync.Mutex

func (c *Client) load() (Holdings, error) {
	h := Holdings{
		ReplicationGroups: map[string]HeldReplicationGroup{},
		LoadBalancers:     map[string]LoadBalancer{},
		Policies:          map[string]Policy{},
		Rules:             map[string]Rule{},
		Stacks:            map[string]HeldStack{},
		StackSets:         map[string]HeldStackSet{},
		Endpoints:         map[string]Endpoint{},
	}
	data, err := os.ReadFile(c.file)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &h)
	}
	return h, err
}

// edit saves what change did, unless it fails.
func (c *Client) edit(change func(*Holdings) error) error {
	turn.Lock()
	defer turn.Unlock()
	h, err := c.load()
	if err != nil {
		return err
	}
	if err := change(&h); err != nil {
		return err
	}
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return os.WriteFile(c.file, data, 0o600)
}

// write is one call of an API method that changes something.
func (c *Client) write(method string, change func(*Holdings) error) error {
	var outage error
	err := c.edit(func(h *Holdings) error {
		if h.Failing == method {
			h.Failing, outage = "", ErrUnavailable
			return nil
		}
		h.Writes = append(h.Writes, method)
		return change(h)
	})
	if err = errors.Join(outage, err); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// table picks one kind of object.
type table[T any] func(*Holdings) map[string]T

func (t table[T]) find(h *Holdings, key string) (T, error) {
	object, ok := t(h)[key]
	if !ok {
		return object, fmt.Errorf("%q: %w", key, ErrNotFound)
	}
	return object, nil
}

func (t table[T]) get(c *Client, key string) (object T, err error) {
	h, err := c.Inspect()
	if err != nil {
		return object, err
	}
	return t.find(&h, key)
}

func (t table[T]) create(c *Client, method, key string, build func(*Holdings) (T, error)) error {
	return c.write(method, func(h *Holdings) (err error) {
		if _, taken := t(h)[key]; taken {
			return invalid("%q already exists", key)
		}
		t(h)[key], err = build(h)
		return err
	})
}

func (t table[T]) update(c *Client, method, key string, change func(*T) error) error {
	return c.write(method, func(h *Holdings) error {
		object, err := t.find(h, key)
		if err != nil {
			return err
		}
		err = change(&object)
		t(h)[key] = object
		return err
	})
}

func (t table[T]) remove(c *Client, method, key string) error {
	return c.write(method, func(h *Holdings) error {
		_, err := t.find(h, key)
		delete(t(h), key)
		return err
	})
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

func now() string { return time.Now().UTC().Format(time.RFC3339Nano) }
