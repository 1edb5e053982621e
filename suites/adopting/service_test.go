package adopting

import (
	"context"
	"errors"
	"strings"
	"sync"
)

const (
	ownAccount = "111122223333"
	ownQueue   = "arn:aws:sqs:us-east-1:" + ownAccount + ":jobs"
	otherQueue = "arn:aws:sqs:us-east-1:444455556666:jobs"
)

// object is what both of the provider's resources stand for.
type object struct{ name, queue string }

// Client talks to a service that lowers the case of a name, and answers a queue as its ARN.
type Client struct {
	// account is empty while the provider's configuration is unknown.
	account string
	objects *sync.Map
}

func (c *Client) Account(context.Context) (string, error) {
	if c.account == "" {
		return "", errors.New("no credentials")
	}
	return c.account, nil
}

func (c *Client) create(name, queue string) (id string) {
	if queue != "" && !strings.HasPrefix(queue, "arn:") {
		queue = "arn:aws:sqs:us-east-1:" + c.account + ":" + queue
	}
	id = strings.ToLower(name)
	c.objects.Store(id, object{id, queue})
	return id
}

func (c *Client) read(id string) (found object, exists bool) {
	stored, _ := c.objects.Load(id)
	found, exists = stored.(object)
	return found, exists
}
